#include "math/areas/sums/telescopers.h"

#include "math/arith/polynomial.h"

namespace reckon {
namespace {

constexpr long kSteepestShifted = 24;  // Each unit of its argument's slope adds a factor to the ratio.
constexpr long kMostPeeled = 4;        // Terms that are added one by one at an end.

std::optional<Expr> gamma_ratio(const Expr& u, const Expr& x) {
  const std::optional<long> slope = expand(substitute(u, x, x + 1) - u).small_integer();
  if (!slope || std::abs(*slope) > kSteepestShifted || !is_polynomial(u, x)) return std::nullopt;
  Exprs factors;
  for (long j = std::min(*slope, 0L); j < std::max(*slope, 0L); ++j) factors.push_back(pow(u + j, *slope > 0 ? 1 : -1));
  return mul(factors);
}

std::optional<Expr> factor_ratio(const Expr& factor, const Expr& x) {
  if (!contains(factor, x)) return 1;
  if (is_rational_function(factor, x)) return substitute(factor, x, x + 1) / factor;
  const auto [base, exponent] = base_and_exponent(factor);
  if (!contains(base, x)) {
    const auto line = slope_and_offset(exponent, x);
    return line && base != 0 ? std::optional(pow(base, line->first)) : std::nullopt;
  }
  if (!exponent.is_integer() || !base.is_among("gamma factorial binomial")) return std::nullopt;
  std::optional<Expr> ratio = gamma_ratio(base.is_call("gamma") ? base[0] : base[0] + 1, x);
  for (const Expr& u : base.is_call("binomial") ? Exprs{base[1], base[0] - base[1]} : Exprs()) {
    const std::optional<Expr> below = gamma_ratio(u + 1, x);
    ratio = ratio && below ? std::optional(*ratio / *below) : std::nullopt;
  }
  return ratio ? std::optional(pow(*ratio, exponent)) : std::nullopt;
}

}  // namespace

std::optional<Expr> shift_ratio(const Expr& term, const Expr& x) {
  Exprs ratios;
  for (const Expr& factor : factors_of(term)) {
    const std::optional<Expr> ratio = factor_ratio(factor, x);
    if (!ratio) return std::nullopt;
    ratios.push_back(*ratio);
  }
  return mul(ratios);
}

// With a whole bottom, a binomial is a polynomial in its top. So it is enough that a parameter can move the top alone.
void need_continuous_terms(const Range& sum, Premises& premises) {
  const Exprs binomials = parts_where(sum.term, [](const Expr& e) { return e.is_call("binomial"); });
  const Expr fixed = list({sum.k, sum.low, sum.high, list(mapped(binomials, [](const Expr& e) { return e[1]; }))});
  const Premises inside = premises.assuming({relation(">=", sum.high, sum.low)});
  for (const Expr& binomial : binomials) {
    const Expr& top = binomial[0];
    const auto moves_top = [&](const Expr& s) {
      const auto line = contains(fixed, s) ? std::nullopt : slope_and_offset(top, s);
      return line && line->first.is_number();
    };
    if (std::ranges::any_of(symbols_of(top), moves_top) || is_never_zero(top + fresh_symbol(kInteger))) continue;
    if (!top.known(kReal) || coefficients(top, sum.k).value_or(Exprs()).size() > 2)
      fail(Fault::unable, "A binomial's top may be a negative whole number.");
    for (const Expr& end : {sum.low, sum.high}) {
      const Expr condition = relation(">=", expand(substitute(top, sum.k, end)), 0);
      if (!inside.imply(condition)) premises.need(condition);
    }
  }
}

std::optional<long> steps_off_pole(const Expr& ratio, const Expr& k, const Expr& end, int direction) {
  const Expr below = numerator_and_denominator(ratio).second;
  for (long steps = 0; steps <= kMostPeeled; ++steps) {
    if (cancel(substitute(below, k, end + direction * steps)) != 0) return steps;
  }
  return std::nullopt;
}

Expr falling_binomial(const Expr& top, long bottom) {
  Exprs factors;
  for (long j = 0; j < bottom; ++j) factors.push_back((top - j) / (j + 1));
  return bottom < 0 ? 0 : mul(factors);
}

}  // namespace reckon
