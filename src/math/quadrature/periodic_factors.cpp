// If p has the period P, the integral of p(z)*z^a from T to inf is that of p(z)*P^a*zeta(-a, z/P) from T to T + P, for
// a < -1. If the mean of p is 0, both sides are holomorphic in a up to 0, and at a = -1 the pole of zeta drops out.
#include "math/quadrature/periodic_factors.h"

#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/asymptotics/periodic_means.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

std::optional<Expr> real_slope(const Expr& e, const Expr& z) {
  const auto line = e.known(kReal) ? slope_and_offset(e, z) : std::nullopt;
  return line ? std::optional(line->first) : std::nullopt;
}

// 0 for a constant.
std::optional<Expr> period_in(const Expr& e, const Expr& z) {
  if (!e.has_symbols()) return 0;
  if (e.is_among(kCircular) || (e.is_call("mod") && !e[1].has_symbols())) {
    if (const auto slope = real_slope(e[0], z)) return abs((e.is_call("mod") ? e[1] : 2 * pi()) / *slope);
  }
  if (e.size() == 0) return std::nullopt;
  Expr common = 0;
  for (const Expr& argument : e.args()) {
    const std::optional<Expr> own = period_in(argument, z);
    if (!own) return std::nullopt;
    if (*own == 0) continue;
    const Expr ratio = common / *own;
    if (!ratio.is_number()) return std::nullopt;
    common = common == 0 ? *own : common * Expr(ratio.value().get_den());
  }
  return common;
}

Expr with_periodic_steps(const Expr& f, const Expr& z) {
  const auto is_step = [&z](const Expr& e) { return e.is_among("floor ceil") && real_slope(e[0], z); };
  return rewrite_down(f, [&](const Expr& e) -> std::optional<Expr> {
    if (is_step(e)) return formula(e.is_call("floor") ? "u - mod(u, 1)" : "u + 1 - mod(u, 1)", e.args());
    if (!e.is(Kind::pow) || e[0] != -1) return std::nullopt;
    const Exprs terms = terms_of(e[1]);
    const Expr step = *std::ranges::max_element(terms, {}, &Expr::weight);
    const Expr shift = e[1] - step;
    if (!shift.is_integer() || !is_step(step)) return std::nullopt;
    return pow(-1, shift) * (step.is_call("floor") ? 1 : -1) * formula("sign(sin(pi*u))", step.args());
  });
}

Expr as_decimals(const Ball& ball) {
  const auto real = [](const Ball& part) {
    return acb_is_zero(part) != 0 ? Expr(0) : Expr::decimal(part.to_rational(), radius_of(part), kUsualDigits);
  };
  return real(ball.real_part()) + imaginary_unit() * real(ball.imaginary_part());
}

}  // namespace

std::vector<PeriodicProduct> periodic_products(const Expr& f, const Expr& z) {
  Substitution factors;
  const Expr marked = rewrite_down(with_periodic_steps(f, z), [&](const Expr& e) -> std::optional<Expr> {
    if (!e.has_symbols()) return e;
    if (!period_in(e, z)) return std::nullopt;
    return factors.emplace(fresh_symbol(0), e).first->first;
  });
  Exprs marks;
  for (const auto& entry : factors) marks.push_back(entry.first);
  if (marks.empty()) return {};
  std::vector<PeriodicProduct> products;
  for (const auto& [key, amplitude] : collect_terms(expand(marked), marks)) {
    const Expr factor = substitute(key, factors);
    const std::optional<Expr> period = period_in(factor, z);
    if (!period) return {};
    products.push_back({factor, *period, amplitude});
  }
  return products;
}

std::optional<FoldedTail> folded_tail(const PeriodicProduct& product, const Expr& z, const Expr& start,
                                      const QuadratureGoal& goal) {
  const auto& [factor, period, amplitude] = product;
  const std::optional<FarPowers> powers = far_powers(amplitude, z, start, goal);
  if (!powers) return std::nullopt;
  Ball rest;
  if (powers->value.positive()) {
    const std::optional<FarSize> size = far_size(factor, z, powers->cutoff);
    if (!size) return std::nullopt;
    rest = complex_within(size->supremum * powers->value);
  }
  Exprs sums;
  for (const auto& [coefficient, exponent] : powers->terms) {
    if (!(exponent + 1).known(kNegative) && !(exponent.known(kNegative) && has_mean_zero(factor, z, period)))
      return std::nullopt;
    sums.push_back(as_decimals(coefficient) *
                   formula(exponent == -1 ? "-digamma(u/v)/v" : "v^w*zeta(-w, u/v)", {z, period, exponent}));
  }
  return FoldedTail{{powers->cutoff, rest}, factor * add(sums)};
}

}  // namespace reckon
