// N(t)/P(t) is the sum of N(r)/(P'(r)*(t - r)) over the zeros r of P, and t - r is linear in s and c. The half angle
// would double the degree of P.
#include "math/integrands/waves/zeros.h"

#include "math/arith/polynomial.h"
#include "math/integrands/waves/charts.h"
#include "math/integrands/waves/reciprocals.h"
#include "math/integrands/waves/short_sums.h"
#include "math/term/derivative.h"

namespace reckon::wave_family {
namespace {

// None if they have no short form.
Exprs zeros_in_roots(const Exprs& c) {
  const long degree = std::ssize(c) - 1;
  if (degree == 2) {
    const Expr root = either_square_root(c[1] * c[1] - 4 * c[0] * c[2]);
    if (contains(root, imaginary_unit())) return {};
    return {(root - c[1]) / (2 * c[2]), -(root + c[1]) / (2 * c[2])};
  }
  if (degree % 2 == 0 || std::ranges::count(c, 0) != degree - 1) return {};
  const Expr ratio = cancel(c[0] / c.back());
  const int sign = looks_negative(ratio) ? 1 : -1;
  const Expr size =
      degree == 3 && ratio.known(kReal) ? call("cbrt", {-sign * ratio}) : pow(-sign * ratio, rational(1, degree));
  Exprs zeros;
  for (long k = 0; k < degree; ++k) zeros.push_back(sign * pow(-1, rational(2 * k, degree)) * size);
  return zeros;
}

}  // namespace

std::optional<Expr> integral_by_zeros(const Expr& form, const Problem& problem) {
  for (const Chart& chart : charts_for(form, problem, false)) {
    const auto charted = chart.is_monomial && chart.turn == 0 ? in_chart(form, chart, problem) : std::nullopt;
    if (!charted || charted->parts.size() != 1 || charted->parts[0].w_power % 2 == 0) continue;
    const Expr& t = chart.t;
    const auto& [in_t, w_power] = charted->parts[0];
    auto [rest, fractions] =
        partial_fractions(in_t * pow(chart.square, (w_power + 1) / 2) * chart.slope / chart.other, t);
    TermSum sum(problem.x);
    for (const auto& [above, base, power] : fractions) {
      const Exprs c = coefficients(base, t).value();
      if (c.size() == 2 || base == chart.square) {
        rest = rest + above / pow(base, power);
        continue;
      }
      const Exprs zeros = power == 1 ? zeros_in_roots(c) : Exprs();
      if (zeros.empty()) return std::nullopt;
      const Expr r = fresh_symbol(0);
      const Expr residue = factored(divide(above * inverse_modulo(derivative(base, t), base, t), base, t).second);
      const Expr each = integral_of_reciprocal(as_linear_wave(chart.value - r, problem).value(), problem);
      for (const Expr& zero : zeros) sum.add(substitute(residue, t, zero), substitute(each, r, zero));
    }
    const std::optional<Expr> others = integral_by_angle(substitute(rest, t, chart.value), problem);
    return others ? std::optional(sum.total() + *others) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace reckon::wave_family
