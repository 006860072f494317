// Waves whose slopes have rational ratios are rational in one exponential. The grid is that of the highest power of it
// in which the term is rational, and for which the range is a whole turn or half of one.
#include "math/areas/sums/root_grid.h"

#include <numeric>

#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kHighestGridMultiple = 24;  // Of the least angle. It is the degree of a polynomial to factor.

// The term is a rational function of u = exp(i*slope*(k + shift)).
struct OneExponential {
  Expr u;
  Expr ratio;
  Expr slope;
  Expr shift;
};

std::optional<OneExponential> in_one_exponential(const Expr& term, const Expr& k) {
  const Expr& i = imaginary_unit();
  const Expr written = in_exponentials(term, kCircular);
  const Exprs waves = parts_where(written, [&k](const Expr& e) { return e.is_exp() && contains(e, k); });
  if (waves.empty()) return std::nullopt;
  const Exprs slopes = mapped(waves, [&](const Expr& e) { return cancel(derivative(e[1], k) / i); });
  if (contains(slopes[0], k) || slopes[0] == 0) return std::nullopt;
  Integer parts = 1;
  for (const Expr& slope : slopes) {
    const Expr multiple = cancel(slope / slopes[0]);
    if (!multiple.is_number()) return std::nullopt;
    parts = lcm(parts, multiple.value().get_den());
  }
  OneExponential one{fresh_symbol(0), 0, (looks_negative(slopes[0]) ? -slopes[0] : slopes[0]) / Expr(parts), 0};
  for (const Expr& piece : terms_of(expand(substitute(waves[0][1], k, 0) / i))) {
    if (const Expr steps = cancel(piece / slopes[0]); steps.is_number()) one.shift = one.shift + steps;
  }
  Substitution powers;
  for (size_t j = 0; j < waves.size(); ++j) {
    const Expr multiple = cancel(slopes[j] / one.slope);
    if (::abs(multiple.value()) > kHighestGridMultiple) return std::nullopt;
    const Expr rest = substitute(waves[j][1], k, 0) - i * slopes[j] * one.shift;
    powers[waves[j]] = pow(one.u, multiple) * exp(expand(cancel(rest)));
  }
  one.ratio = substitute(written, powers);
  return !contains(one.ratio, k) && is_rational_function(one.ratio, one.u) ? std::optional(one) : std::nullopt;
}

// u^lowest times a polynomial in u^step with a constant term.
struct SpacedPolynomial {
  SpacedPolynomial(const Expr& polynomial, const Expr& u) : c(coefficients(polynomial, u).value_or(Exprs())) {
    while (lowest < std::ssize(c) && c[lowest] == 0) ++lowest;
    for (long j = lowest; j < std::ssize(c); ++j) step = c[j] == 0 ? step : std::gcd(step, j - lowest);
  }
  Expr in_power(long stride, const Expr& w) const {
    Exprs kept;
    for (long j = lowest; j < std::ssize(c); j += stride) kept.push_back(c[j]);
    return from_coefficients(kept, w);
  }

  Exprs c;
  long lowest = 0;
  long step = 0;
};

// The node at the index k has the angle 2*pi*(k + shift)/order.
bool lay_nodes(RootGrid& grid, const Expr& shift) {
  Range& core = grid.core;
  const Expr first = expand(core.low + shift);
  const Expr spare = expand(core.high - core.low + 1 - grid.order);
  const Expr short_of_half = expand(grid.order - 2 * (core.high + shift));
  if (spare == 0 || spare == 1) {
    core.high = core.high - spare;
  } else if (spare == -1 && first == 1) {
    grid.omitted = {1};
  } else if ((first == 0 || first == rational(1, 2) || first == 1) &&
             (short_of_half == 0 || short_of_half == 1 || short_of_half == 2)) {
    grid.is_half = true;
    if (first.is_integer()) grid.omitted.emplace_back(1);
    if (short_of_half != 1) grid.omitted.emplace_back(-1);
    if (first == 0) core.low = core.low + 1;
    if (short_of_half == 0) core.high = core.high - 1;
  } else {
    return false;
  }
  grid.power = exp(2 * pi() * imaginary_unit() * shift);
  grid.sum_of_angles = pi() * (core.high - core.low + 1) * (core.low + core.high + 2 * shift) / grid.order;
  return true;
}

}  // namespace

std::optional<RootGrid> root_grid_of(Kind kind, const Range& range) {
  const std::optional<OneExponential> one =
      contains(range.term, pi()) ? in_one_exponential(range.term, range.k) : std::nullopt;
  if (!one) return std::nullopt;
  const auto [numerator, denominator] = numerator_and_denominator(one->ratio);
  const SpacedPolynomial above(numerator, one->u);
  const SpacedPolynomial below(denominator, one->u);
  const long surplus = above.lowest - below.lowest;
  const long step = std::gcd(std::gcd(above.step, below.step), kind == Kind::add ? surplus : 0);
  for (long stride = step; stride > 0; --stride) {
    const Expr order = expand(cancel(2 * pi() / (stride * one->slope)));
    if (step % stride != 0 || !order.known(kInteger) || !order.has_symbols()) continue;
    const Expr& w = one->u;
    RootGrid grid{
        range, w, above.in_power(stride, w) / below.in_power(stride, w), rational(surplus, stride), order, 1, {},
        false, 0};
    if (kind == Kind::add) grid.ratio = grid.ratio * pow(w, std::exchange(grid.drift, 0));
    if (lay_nodes(grid, one->shift)) return grid;
  }
  return std::nullopt;
}

}  // namespace reckon
