#include "math/areas/algebra/divisors.h"

#include <algorithm>
#include <numeric>
#include "base/failure.h"
#include "math/arith/polynomial.h"
#include "math/kernel/polynomials.h"
#include "math/term/algebra.h"

namespace reckon {
namespace {

Expr gcd_of(const Expr& a, const Expr& b) {
  if (!a.is_number() || !b.is_number()) return polynomial_gcd(a, b);
  return Expr(Integer(gcd(a.integer(), b.integer()))) / Integer(lcm(a.value().get_den(), b.value().get_den()));
}

Expr lcm_of(const Expr& a, const Expr& b) {
  if (a == 0 || b == 0) return 0;
  const Expr multiple = cancel(a * b / gcd_of(a, b));
  return multiple.is_number() ? abs(multiple) : multiple;
}

Candidate folded(std::string_view name, const Exprs& items, Expr (*step)(const Expr&, const Expr&), const Expr& start) {
  const bool has_symbols = list(items).has_symbols();
  // A symbol that stands for a whole number, as in a sum, asks for the gcd of numbers and not of polynomials.
  if (has_symbols && std::ranges::all_of(items, [](const Expr& item) { return item.known(kInteger); }))
    return call(name, items);
  const auto is_allowed = [](const Expr& e) {
    return is_rational_in_symbols(e) && !numerator_and_denominator(e).second.has_symbols();
  };
  if (!std::ranges::all_of(items, is_allowed))
    fail(Fault::bad_input, "{} takes rational numbers, or polynomials over them.", name);
  // As polynomials, n and 6, or a and b, have nothing in common, which is not what anyone asks.
  const bool bare = std::ranges::any_of(items, &Expr::is_integer) ||
                    std::ranges::all_of(items, [](const Expr& item) { return item.is(Kind::symbol); });
  const bool coprime = has_symbols && std::accumulate(items.begin(), items.end(), Expr(0), gcd_of) == 1;
  if (bare && coprime) return call(name, items);
  Candidate answer(std::accumulate(items.begin(), items.end(), start, step));
  if (coprime || (bare && has_symbols))
    answer.remarks.note("They were taken as polynomials. For numbers, assume \"n integer\".");
  return answer;
}

// The quotients are polynomials with whole coefficients, and have nothing left in common, not even a number.
Expr divide_out(const Exprs& dividends, const Exprs& divisors) {
  Exprs parts;
  Exprs quotients;
  Exprs numbers;
  for (size_t i = 0; i < dividends.size(); ++i) {
    const Expr& quotient = quotients.emplace_back(expand(cancel(dividends[i] / divisors[i])));
    parts.push_back(equation(quotient * divisors[i], dividends[i]));
    for (const Expr& term : terms_of(quotient)) numbers.emplace_back(split_coefficient(term).first);
  }
  parts.insert(parts.end(), {share_no_factor(quotients), share_no_divisor(numbers)});
  return call("and", parts);
}

Statement waits(std::string_view name, const Values& q, const Candidate& answer) {
  return {equation(answer.value, call(name, q.values)), "it is the question itself"};
}

bool is_negative_number(const Expr& e) { return e.is_number() && e.value() < 0; }

}  // namespace

Candidate by_common_divisors(const Values& q) { return folded("gcd", q.values, gcd_of, 0); }

Candidate by_common_multiples(const Values& q) { return folded("lcm", q.values, lcm_of, 1); }

std::optional<Statement> is_gcd(const Values& q, const Candidate& answer) {
  if (answer.value.is_named("gcd")) return waits("gcd", q, answer);
  if (answer.value == 0) return Statement{equation(list(q.values), list(Exprs(q.values.size()))), "all are 0"};
  if (is_negative_number(answer.value)) return std::nullopt;
  return Statement{divide_out(q.values, Exprs(q.values.size(), answer.value)),
                   "it divides each, and the quotients are coprime"};
}

std::optional<Statement> is_lcm(const Values& q, const Candidate& answer) {
  if (answer.value.is_named("lcm")) return waits("lcm", q, answer);
  if (q.values.empty() || std::ranges::count(q.values, Expr(0)) > 0)
    return Statement{equation(answer.value, q.values.empty() ? 1 : 0), "by definition"};
  if (is_negative_number(answer.value)) return std::nullopt;
  return Statement{divide_out(Exprs(q.values.size(), answer.value), q.values),
                   "each divides it, and the quotients are coprime"};
}

}  // namespace reckon
