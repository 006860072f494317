// mod(a, m) is a - m*floor(a/m). A tower of whole numbers is reduced part by part. From the exponent log2(m) up, the
// powers of any base repeat modulo m with period totient(m), so a huge exponent is needed only modulo that.
#include "math/areas/integers/remainders.h"

#include <algorithm>
#include "math/arith/factoring.h"
#include "math/arith/modular.h"
#include "math/evidence/zero.h"
#include "math/kernel/integers.h"
#include "math/methods/rounding.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kLeastHugeExponent = 100'000;  // Below it, a power of a short base is quickly formed.

bool is_huge(const Expr& raw, const Question& q) {
  if (!raw.is(Kind::add) && !raw.is(Kind::mul) && !raw.is(Kind::pow)) return false;
  if (std::ranges::any_of(raw.args(), [&q](const Expr& part) { return is_huge(part, q); })) return true;
  if (!raw.is(Kind::pow)) return false;
  const auto value_of = [&q](const Expr& part) { return part.is_number() ? part : q.judge(part).value; };
  const Expr exponent = value_of(raw[1]);
  if (!exponent.is_integer() || exponent.integer() < kLeastHugeExponent) return false;
  const Expr base = value_of(raw[0]);
  return base.is_integer() && ::abs(base.integer()) > 1;
}

Expr read_tower(const Expr& raw, const Question& q) {
  if (is_huge(raw, q))
    return Expr::raw(raw.kind(), mapped(raw.args(), [&q](const Expr& part) { return read_tower(part, q); }));
  const Expr value = q.evaluate(raw);
  if (!value.is_integer()) fail(Fault::too_large, "A huge power can be reduced only among whole numbers.");
  return value;
}

Integer reduce_tower(const Expr& tower, const Integer& m) {
  if (tower.is_integer()) return least_residue(tower.integer(), m);
  if (!tower.is(Kind::pow)) {
    const Exprs parts = mapped(tower.args(), [&m](const Expr& part) { return reduce_tower(part, m); });
    return least_residue(rebuild(tower, parts).integer(), m);
  }
  const Integer base = reduce_tower(tower[0], m);
  const Expr& exponent = tower[1];
  if (exponent.is_integer() && exponent.integer() >= 0) return modular_power(base, exponent.integer(), m);
  if (lower_bound_of_tower(exponent) < bits_of(m))
    fail(Fault::too_large, "A huge exponent must be built from positive whole numbers.");
  const Integer period = euler_totient(m);
  return modular_power(base, reduce_tower(exponent, period) + period * bits_of(m), m);
}

// How deeply exponents that are themselves towers are nested.
size_t tower_height(const Expr& tower) {
  size_t height = 0;
  for (const Expr& part : tower.args()) height = std::max(height, tower_height(part));
  return tower.is(Kind::pow) && tower[1].is_raw() ? std::max(height, tower_height(tower[1]) + 1) : height;
}

Expr plain_remainder(const Expr& a, const Expr& m) {
  if (a.is_list()) return list(mapped(a.args(), [&m](const Expr& item) { return plain_remainder(item, m); }));
  if (!is_scalar(a)) fail(Fault::bad_input, "mod takes numbers, formulas or lists of them.");
  if (a.has_symbols() || m.has_symbols()) return remainder_of(a, m);
  if (!a.is_integer() || !m.is_integer()) return a - m * round_constants(call("floor", {a / m}));
  Integer r;
  mpz_fdiv_r(r.get_mpz_t(), a.integer().get_mpz_t(), m.integer().get_mpz_t());
  return r;
}

bool divides_infinities(const Expr& a, const Expr& m) {
  if (a.is_list()) return std::ranges::any_of(a.args(), [&m](const Expr& e) { return divides_infinities(e, m); });
  return is_infinite(a) || is_infinite(m);
}

Check test_each_remainder(const Expr& a, const Expr& m, const Expr& r, const Scope& scope) {
  if (!a.is_list()) {
    if (!is_scalar(r)) return refuted();
    if (a.is_number() && m.is_number())
      return exactly_if(r.is_number() && (a - r).value() / m.value() == floor_of(a.value() / m.value()),
                        "it is the remainder");
    return check_same(remainder_of(a, m), r, "it is the remainder", scope);
  }
  Check check = exactly_if(r.is_list() && r.size() == a.size(), "each member is the remainder");
  for (size_t i = 0; i < a.size() && !check.refuted(); ++i)
    check = weaker(check, test_each_remainder(a[i], m, r[i], scope));
  return check;
}

}  // namespace

const Remainder::Dividend& Remainder::dividend() const {
  if (dividend_) return *dividend_;
  try {
    return dividend_.emplace(Dividend{is_huge(a, *this) ? read_tower(a, *this) : evaluate(a)});
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    return dividend_.emplace(Dividend{0, failure.what()});
  }
}

Candidate by_division(const Remainder& q) {
  const auto& [a, why_none] = q.dividend();
  if (!why_none.empty()) return Candidate::no_value(why_none);
  if (q.m == 0) return Candidate::no_value("Division by zero: no remainder is defined modulo 0.");
  if (divides_infinities(a, q.m)) return Candidate::no_value("A remainder needs finite numbers. Try limit(...).");
  if (a.is_raw()) {
    if (q.m.has_symbols()) fail(Fault::too_large, "A huge power needs a whole number as its modulus.");
    if (!q.m.is_integer()) fail(Fault::bad_input, "A huge power needs a whole number as its modulus.");
    return plain_remainder(reduce_tower(a, ::abs(q.m.integer())), q.m);
  }
  Candidate answer = plain_remainder(a, q.m);
  const auto is_fraction = [](const Expr& e) { return e.is_number() && !e.is_integer(); };
  if ((a.is_number() || a.is_list()) && q.m.is_integer() && any_part(a, is_fraction)) {
    if (any_part(q.a, [](const Expr& e) { return e.is_named("inverse") || e.is_named("linsolve"); })) {
      fail(Fault::bad_input,
           "These would be remainders of fractions. Write inverse(A, modulus={0}) or linsolve(A, b, modulus={0}).",
           quote(q.m));
    }
    answer.remarks.note("This is the remainder of a fraction. For a modular inverse, use inverse_mod(a, m).");
  }
  return answer;
}

Proof certify_periods(const Remainder& q, const Candidate& /*answer*/, const Statement& /*statement*/) {
  const Expr& a = q.dividend().value;
  if (!a.is_raw() || !q.m.is_integer() || q.m == 0) return {};
  Exprs periods;
  Integer modulus = ::abs(q.m.integer());
  for (size_t height = tower_height(a); height > 0; --height) periods.emplace_back(modulus = euler_totient(modulus));
  return {.certificate = periods};
}

Check test_remainder(const Remainder& q, const Candidate& answer) {
  const auto& [a, why_none] = q.dividend();
  const bool has_none = !why_none.empty() || divides_infinities(a, q.m);
  if (has_none || !answer.has_value())
    return exactly_if(has_none && !answer.has_value(), "an argument has no finite value");
  return a.is_raw() || q.m == 0 ? refuted() : test_each_remainder(a, q.m, answer.value, q.scope);
}

}  // namespace reckon
