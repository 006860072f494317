// GMP treats a negative number as Python does: in two's complement, with ones without end to the left.
#include "math/areas/discrete/bits.h"

#include "math/areas/integers/expansions.h"
#include "math/kernel/count_bits.h"
#include "math/kernel/counts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Expr waiting_for_values(std::string_view name, const BitOperands& q) {
  return Expr::node(Kind::call, q.numbers.size() > 1 ? q.numbers : Exprs{list(q.numbers)}, std::string(name));
}

}  // namespace

Candidate by_gmp_bits(std::string_view name, const BitOperands& q) {
  Integer value = name == "bit_and" ? -1 : 0;
  for (const Expr& e : q.numbers) {
    if (e.has_symbols()) continue;
    if (!e.is_integer()) fail(Fault::bad_input, "{} takes whole numbers, and {} is not one.", name, quote(e));
    const auto combine = name == "bit_and" ? mpz_and : name == "bit_or" ? mpz_ior : mpz_xor;
    combine(value.get_mpz_t(), value.get_mpz_t(), e.integer().get_mpz_t());
  }
  return list(q.numbers).has_symbols() ? waiting_for_values(name, q) : Expr(value);
}

std::optional<Statement> has_each_bit(std::string_view name, const BitOperands& q, const Candidate& answer) {
  if (!answer.has_value()) return std::nullopt;
  if (!list(q.numbers).has_symbols())
    return Statement{combines_bits(name, q.numbers, answer.value), "each bit is what the truth table gives"};
  return Statement{boolean(answer.value == waiting_for_values(name, q)), "it is left as it was written"};
}

Candidate by_gmp_numeral(const Numeral& q) {
  if (q.base < 2 || q.base > kMostLetteredBase)
    fail(Fault::bad_input, "The base is from 2 to 36. For a larger one, digits(n, base) gives a list.");
  if (bits_of(q.n) / (bits_of(q.base) - 1) > kMostListedDigits)
    fail(Fault::too_large, "Digits are written for numbers of up to about a million digits.");
  return Expr::text(q.n.get_str(-static_cast<int>(q.base.get_si())));  // A negative base asks for capitals.
}

std::optional<Statement> spells_number(const Numeral& q, const Candidate& answer) {
  if (!answer.value.is(Kind::text) || answer.value.name().starts_with('-') != (q.n < 0)) return std::nullopt;
  const Exprs digits = lettered_digits(std::string_view(answer.value.name()).substr(q.n < 0 ? 1 : 0));
  return Statement{has_digits(::abs(q.n), q.base, list(digits)), "the digits give the number back"};
}

}  // namespace reckon
