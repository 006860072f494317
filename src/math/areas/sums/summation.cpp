// Closed forms of sums and products.
//
// A polynomial is summed by Faulhaber's formula. A rational term telescopes if its partial fractions cancel once each
// is shifted by a whole number onto a common denominator. A product of linear factors is a ratio of gammas. These hold
// where no denominator vanishes in the range, which is for the caller to see to.
#include "math/areas/sums/summation.h"

#include "math/arith/attempt.h"
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/zero.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kHighestFittedDegree = 5;
constexpr long kHighestDegree = 300;  // Faulhaber's formula has about half its square in terms.
constexpr long kLongestShift = 60;    // Each step of it leaves a fraction in the formula.

// binomial(u, r) is a polynomial in u for each whole r.
Expr with_binomials_multiplied_out(const Expr& e, const Expr& k) {
  return rewrite_up(e, [&k](const Expr& part) {
    const auto count = part.is_call("binomial") && contains(part, k) ? part[1].small_integer() : std::nullopt;
    if (!count || *count > kHighestDegree) return part;
    Exprs factors;
    for (long j = 0; j < *count; ++j) factors.push_back((part[0] - j) / (j + 1));
    return mul(factors);
  });
}

// The whole part of the number in the mean of the negated roots, which k + 1 in place of k raises by 1.
std::optional<long> place_of(const Expr& polynomial, const Expr& k) {
  const Exprs c = coefficients(polynomial, k).value_or(Exprs());
  if (c.size() < 2) return std::nullopt;
  const Expr number = terms_of(expand(c[c.size() - 2] / c.back() / (std::ssize(c) - 1)))[0];
  return number.is_number() ? Expr(floor_of(number.value())).small_integer() : 0;
}

// p(n)/q(n) of the least degree through the points, with three points to spare.
std::optional<Expr> fit_rational(const std::vector<std::pair<long, Expr>>& points, const Expr& n, const Scope& scope) {
  for (long degree = 0; 2 * degree + 5 <= static_cast<long>(points.size()); ++degree) {
    Matrix rows(points.size(), 2 * degree + 2);
    for (size_t i = 0; i < points.size(); ++i) {
      for (long j = 0; j <= degree; ++j) {
        rows(i, j) = pow(points[i].first, j);
        rows(i, degree + 1 + j) = -points[i].second * rows(i, j);
      }
    }
    const std::vector<Exprs> kernel = null_space(rows, scope);
    if (kernel.empty()) continue;
    const auto middle = kernel[0].begin() + degree + 1;
    return cancel(from_coefficients({kernel[0].begin(), middle}, n) / from_coefficients({middle, kernel[0].end()}, n));
  }
  return std::nullopt;
}

}  // namespace

Expr term_ratio(const Range& sum) {
  return factored(in_shared_gammas(substitute(sum.term, sum.k, sum.k + 1) / sum.term));
}

std::optional<Expr> sum_of_polynomial(const Range& sum) {
  const auto c =
      sum.high.has_infinity() ? std::nullopt : coefficients(with_binomials_multiplied_out(sum.term, sum.k), sum.k);
  if (!c || std::ssize(*c) > kHighestDegree) return std::nullopt;
  Exprs terms;
  for (long p = 0; p < static_cast<long>(c->size()); ++p) {
    for (long j = 0; j <= p && (*c)[p] != 0; ++j) {
      terms.push_back((*c)[p] * call("binomial", {p + 1, j}) * bernoulli_number(j) *
                      (pow(sum.high + 1, p + 1 - j) - pow(sum.low, p + 1 - j)) / (p + 1));
    }
  }
  return factored(add(terms));
}

std::optional<Expr> sum_by_telescoping(const Range& sum) {
  const Expr& k = sum.k;
  if (sum.high.has_infinity() || !is_rational_in_symbols(sum.term)) return std::nullopt;
  const auto [polynomial, fractions] = partial_fractions(sum.term, k);
  std::vector<long> places;
  for (const PartialFraction& fraction : fractions) {
    const std::optional<long> place = place_of(fraction.base, k);
    if (!place) return std::nullopt;
    places.push_back(*place);
  }
  if (places.empty() || std::ranges::max(places) - std::ranges::min(places) > kLongestShift) return std::nullopt;
  // g(k + s) is g(k), and the step of g(k) + ... + g(k + s - 1).
  Exprs left_over;
  Exprs stepping;
  for (size_t i = 0; i < fractions.size(); ++i) {
    const Expr fraction = fractions[i].above / pow(fractions[i].base, fractions[i].power);
    const long shift = places[i] - std::ranges::min(places);
    left_over.push_back(substitute(fraction, k, k - shift));
    for (long j = 1; j <= shift; ++j) stepping.push_back(substitute(fraction, k, k - j));
  }
  const auto rest = cancel(add(left_over)) == 0 ? sum_of_polynomial({polynomial, k, sum.low, sum.high}) : std::nullopt;
  if (!rest) return std::nullopt;
  const Expr total = tidy(add(stepping));
  return tidy(*rest + substitute(total, k, sum.high + 1) - substitute(total, k, sum.low));
}

std::optional<Expr> sum_by_giac(const Range& sum) {
  const auto value = ask_giac(kBrief, "sum", {sum.term, sum.k, sum.low, sum.high}, {sum.k});
  if (!value || !is_scalar(*value) || contains(*value, Expr::constant("undefined")) || value->has_infinity())
    return std::nullopt;
  return tidy(rewrite_up(in_factorials(*value), [&sum](const Expr& e) {
    for (const Expr& factor : e.is_exp() ? factors_of(e[1]) : Exprs()) {
      if (factor.is_call("log") && factor[0].known(kPositive)) return pow(factor[0], e[1] / factor);
    }
    if (e.is_call("abs") && e[0].is(Kind::symbol) && !has_call(sum.term, "abs"))
      return e[0];  // A power series has no kink.
    const bool whole = e.is_call("digamma") && e[0].has_symbols() && e[0].known(kInteger);
    return whole ? call("harmonic", {e[0] - 1}) - Expr::constant("euler_gamma") : e;
  }));
}

std::optional<Expr> sum_by_fitting(const Range& sum, const Scope& scope) {
  const Exprs parameters = sum.parameters();
  if (parameters.size() != 1 || !contains(sum.high, parameters[0]) || sum.low.has_infinity()) return std::nullopt;
  const Expr& n = parameters[0];
  constexpr long kFirst = 4;
  Exprs values;
  for (long at = kFirst; at <= kFirst + 2 * kHighestFittedDegree + 5; ++at) {
    const auto [low, high] =
        std::pair(substitute(sum.low, n, at).small_integer(), substitute(sum.high, n, at).small_integer());
    if (!low || !high || *high - *low > 500) return std::nullopt;
    Exprs terms;
    for (long k = *low; k <= *high; ++k) terms.push_back(substitute(sum.term, {{sum.k, k}, {n, at}}));
    values.push_back(add(terms));
  }
  if (!std::ranges::all_of(values, &Expr::is_number)) return std::nullopt;
  if (values.back() == 0) return 0;
  std::vector<std::pair<long, Expr>> ratios;
  for (size_t i = 0; i + 1 < values.size(); ++i) ratios.emplace_back(kFirst + i, values[i + 1] / values[i]);
  const auto ratio = fit_rational(ratios, sum.k, scope);
  const auto growth = ratio ? closed_product({*ratio, sum.k, kFirst, n - 1}, scope) : std::nullopt;
  return growth ? std::optional(tidy(values[0] * *growth)) : std::nullopt;
}

std::optional<Expr> closed_product(const Range& product, const Scope& scope) {
  const auto& [term, k, low, high] = product;
  const Expr count = high - low + 1;
  Exprs binomials;  // As gammas they would have poles once a factor is 0.
  Exprs factors;
  for (const Expr& factor : factors_of(factored(term))) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (!contains(base, k)) {
      const auto total = sum_of_polynomial({exponent, k, low, high});
      if (!total) return std::nullopt;
      factors.push_back(pow(base, *total));
      continue;
    }
    const auto c = contains(exponent, k) ? std::nullopt : coefficients(base, k);
    if (!c) return std::nullopt;
    Exprs gammas = {pow(c->back(), count)};
    for (const auto& [root, multiplicity] : polynomial_roots(base, k, scope)) {
      // Below a whole-number root, the factors are counted down from it, or both gammas would be at poles.
      const bool falls = root.known(kInteger) && !(root - low).known(kNegative) && !contains(low, root);
      if (falls && (root - low).is_number() && exponent.known(kPositive)) {
        binomials.push_back(pow(call("binomial", {root - low, count}), multiplicity * exponent));
        gammas.push_back(pow(pow(-1, count) * call("gamma", {count + 1}), multiplicity));
        continue;
      }
      gammas.push_back(pow(falls ? pow(-1, count) * call("gamma", {root - low + 1}) / call("gamma", {root - high})
                                 : call("gamma", {high + 1 - root}) / call("gamma", {low - root}),
                           multiplicity));
    }
    factors.push_back(pow(mul(gammas), exponent));
  }
  const Expr value = in_factorials(factored(in_shared_gammas(mul(factors))));
  return std::ranges::min({value, factored(value)}, {}, &Expr::weight) * mul(binomials);
}

Expr in_factorials(const Expr& e) {
  if (!has_call(e, "gamma")) return e;
  const Expr changed = rewrite_up(e, [](const Expr& part) {
    if (!part.is_call("gamma") || !part.has_symbols()) return part;
    if (part[0].known(kInteger)) return formula("factorial(u)/u", part.args());
    const Expr n = part[0] - rational(1, 2);
    return n.known(kInteger) ? formula("sqrt(pi)*factorial(2*u)/(2^(2*u)*factorial(u))", {n}) : part;
  });
  // Dividing by the argument would lose the value at 0 unless it cancels.
  return rewrite_down(changed, [](const Expr& part) -> std::optional<Expr> {
    for (const Expr& factor : part.is(Kind::mul) ? part.args() : Exprs()) {
      if (factor.is_call("factorial") && std::ranges::count(part.args(), 1 / factor[0]) > 0)
        return part / factor * factor[0] * call("factorial", {factor[0] - 1});
    }
    return std::nullopt;
  });
}

}  // namespace reckon
