// A recurrence that is forced by a hypergeometric term t has a solution of that kind only as t times a ratio of
// polynomials. By Abramov's argument, the poles of that ratio lie between zeros of the first and the last coefficient
// that are a whole number apart, and its numerator has undetermined coefficients. A wave or a Fibonacci number in the
// forcing comes with a partner, since a shift mixes the two.
#include "math/areas/function_equations/recurrence.h"

#include "math/areas/higher_order/operators.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/kernel/normal_form.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

// A shift takes these terms to `step` times them.
struct Partners {
  Exprs terms = {1};
  Matrix step = Matrix::identity(1);
};

std::optional<Partners> partners_of(const Expr& factor, const Expr& n) {
  const auto line = factor.is_among("sin cos fibonacci") ? slope_and_offset(factor[0], n) : std::nullopt;
  if (!line) return std::nullopt;
  const Expr& a = line->first;
  if (factor.is_call("fibonacci")) {
    if (a != 1) return std::nullopt;
    return Partners{{factor, rebuild(factor, {factor[0] + 1})}, Matrix(list({list({0, 1}), list({1, 1})}))};
  }
  const Expr other = factor.is_call("sin") ? cos(factor[0]) : -sin(factor[0]);
  return Partners{{factor, other}, Matrix(list({list({cos(a), sin(a)}), list({-sin(a), cos(a)})}))};
}

Expr universal_denominator(const Exprs& p, const Expr& n) {
  constexpr long kWidestGapOfPoles = 100;  // Each step adds a factor to be multiplied out.
  const Expr last = substitute(p.back(), n, n + 1 - std::ssize(p));
  long widest = -1;
  for (const auto& one : factorization(last).factors) {
    for (const auto& other : factorization(p[0]).factors) {
      const Exprs a = *coefficients(one.first, n);
      const Exprs b = *coefficients(other.first, n);
      const long degree = std::ssize(a) - 1;
      if (degree < 1 || a.size() != b.size()) continue;
      const long gap =
          cancel((a[degree - 1] / a.back() - b[degree - 1] / b.back()) / degree).small_integer().value_or(-1);
      if (gap <= kWidestGapOfPoles) widest = std::max(widest, gap);
    }
  }
  Exprs above;
  Exprs below;
  for (long i = 0; i <= widest; ++i) {
    above.push_back(substitute(last, n, n - i));
    below.push_back(substitute(p[0], n, n + i));
  }
  return polynomial_gcd(mul(above), mul(below));
}

// For the forcing ratio*core*partners.terms[0].
std::optional<Expr> forced_by(const Exprs& c, const Expr& ratio, const Expr& core, const Partners& partners,
                              const Expr& n, const Scope& scope) {
  const std::optional<Expr> growth = core == 1 ? Expr(1) : shift_ratio(core, n);
  if (!growth) return std::nullopt;
  Exprs p;
  Expr gain = 1;
  for (long i = 0; i < std::ssize(c); gain = gain * substitute(*growth, n, n + i++)) p.push_back(c[i] * gain);
  p.push_back(ratio);
  p = without_denominators(p);
  const Expr below = universal_denominator({p.begin(), p.end() - 1}, n);
  for (long i = 0; i < std::ssize(c); ++i) p[i] = p[i] / substitute(below, n, n + i);
  p = without_denominators(p);
  const long spread = std::ssize(*coefficients(p.back(), n));
  const long degree = spread + std::ssize(*coefficients(below, n)) + std::ssize(c);
  // The partners are told apart by an unknown function of n.
  const Expr second = Expr::node(Kind::call, {n}, "partner");
  Exprs trials;
  Exprs images;
  for (long k = 0; k <= degree; ++k) {
    for (size_t j = 0; j < partners.terms.size(); ++j) {
      Exprs terms;
      Matrix shifted = Matrix::column(partners.terms.size() == 1 ? Exprs{1} : Exprs{1, second});
      for (long i = 0; i < std::ssize(c); ++i, shifted = partners.step * shifted)
        terms.push_back(p[i] * pow(n + i, k) * shifted(j, 0));
      trials.push_back(pow(n, k) * partners.terms[j]);
      images.push_back(add(terms));
    }
  }
  images.push_back(-p.back());
  const std::vector<Exprs> relations = cancelling_weights(images, n, scope);
  if (relations.empty() || relations.back().back() == 0) return std::nullopt;
  for (size_t i = 0; i < trials.size(); ++i) trials[i] = trials[i] * tidy(relations.back()[i]);
  return tidy(add(trials) / below) * core;
}

}  // namespace

std::optional<Expr> forced_sequence(const LinearEquation& linear, const Expr& n, const Scope& scope) {
  if (!std::ranges::all_of(linear.c, [&n](const Expr& c) { return is_rational_function(c, n); }) || linear.c[0] == 0)
    return std::nullopt;
  std::map<std::pair<Expr, Expr>, Expr> ratios;  // By the core and the wave.
  for (const Expr& term : terms_of(products_to_sums(expand(linear.forcing)))) {
    Expr ratio = 1;
    Expr core = 1;
    Expr wave = 1;
    for (const Expr& factor : factors_of(term)) {
      Expr& part = is_rational_function(factor, n) ? ratio : partners_of(factor, n) && wave == 1 ? wave : core;
      part = part * factor;
    }
    for (const auto& known : ratios) {
      const Expr quotient = cancel(in_shared_gammas(core / known.first.first));
      if (!is_rational_function(quotient, n)) continue;
      ratio = ratio * quotient;
      core = known.first.first;
      break;
    }
    ratios[{core, wave}] = ratios[{core, wave}] + ratio;
  }
  Exprs terms;
  for (const auto& [kind, ratio] : ratios) {
    const auto term =
        forced_by(linear.c, ratio, kind.first, partners_of(kind.second, n).value_or(Partners()), n, scope);
    if (!term) return std::nullopt;
    terms.push_back(*term);
  }
  return add(terms);
}

}  // namespace reckon
