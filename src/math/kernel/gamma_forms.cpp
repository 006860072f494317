// Each gamma(m*y + r), for whole m and rational r, becomes a product of gamma(y + s) with 0 < s <= 1. Reflection turns
// a negative m round, where the argument is not whole. Gauss's multiplication theorem brings m to 1, and holds wherever
// either side has a value. The recurrence shifts s, and needs a value at the lower end.
#include <algorithm>
#include "math/arith/polynomial.h"
#include "math/kernel/nearly_everywhere.h"
#include "math/kernel/special_forms.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kMostGaussFactors = 24;   // Each is a generator of the ring.
constexpr long kLongestGammaShift = 50;  // Each step adds a factor to be multiplied out.

Expr as_gammas(const Expr& part) {
  if (part.is_call("factorial")) return call("gamma", {part[0] + 1});
  if (part.is_call("beta") && is_rarely_pole(part[0] + part[1]))
    return formula("gamma(u)*gamma(v)/gamma(u + v)", part.args());
  if (!part.is_call("binomial")) return part;
  const Exprs arguments = mapped({part[0] + 1, part[1] + 1, part[0] - part[1] + 1}, expand);
  return std::ranges::all_of(arguments, is_rarely_pole) ? formula("gamma(u)/(gamma(v)*gamma(w))", arguments) : part;
}

Expr shifted_gamma(const Expr& y, const Rational& offset) {
  const Integer steps = -floor_of(-offset) - 1;
  const Expr own = y + offset;
  const Expr base = y + Rational(offset - steps);
  if (::abs(steps) > kLongestGammaShift || (steps > 0 && !is_rarely_pole(base))) return call("gamma", {own});
  return call("gamma", {base}) * rising_factorial(base, steps.get_si()) / rising_factorial(own, -steps.get_si());
}

Expr multiplied_gamma(const Expr& y, long times, const Rational& offset) {
  Exprs factors = {formula("(2*pi)^((1 - u)/2)*u^v", {times, expand(times * y + offset - rational(1, 2))})};
  for (long j = 0; j < times; ++j) factors.push_back(shifted_gamma(y, (offset + j) / times));
  return mul(factors);
}

// For each direction, the greatest slope of which all are whole multiples. It is negative only if all of them are.
std::map<Expr, Rational> common_slopes(const Exprs& gammas) {
  std::map<Expr, Rational> slopes;
  for (const Expr& gamma : gammas) {
    const RationalLine line = as_rational_line(gamma[0]);
    Rational& common = slopes.try_emplace(line.direction, line.slope).first->second;
    const int sign = common < 0 && line.slope < 0 ? -1 : 1;
    common = Rational(sign * gcd(common.get_num(), line.slope.get_num()), lcm(common.get_den(), line.slope.get_den()));
  }
  return slopes;
}

}  // namespace

Expr in_gamma_basis(const Expr& e) {
  const Expr plain = rewrite_generators(e, as_gammas);
  const std::map<Expr, Rational> slopes = common_slopes(generators_among(plain, "gamma"));
  return in_basis_of_rational_gammas(rewrite_generators(plain, [&slopes](const Expr& part) {
    if (!part.is_call("gamma")) return part;
    const RationalLine line = as_rational_line(part[0]);
    if (line.slope == 0) return call("gamma", {line.offset});
    const Rational& unit = slopes.at(line.direction);
    const Integer times = Rational(line.slope / unit).get_num();
    if (::abs(times) > kMostGaussFactors) return part;
    const Expr y = expand(unit * line.direction);
    if (times > 0) return multiplied_gamma(y, times.get_si(), line.offset);
    if (!is_rarely_whole(expand(part[0]))) return part;
    return pi() / (sin(expand(pi() * part[0])) * multiplied_gamma(y, -times.get_si(), 1 - line.offset));
  }));
}

}  // namespace reckon
