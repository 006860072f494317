#include "math/areas/sums/summation.h"

#include "math/areas/integrals/definite.h"
#include "math/areas/solving/equation.h"
#include "math/areas/sums/term_changes.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/zero.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/derivative.h"
#include "math/term/facts.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kHighestFittedDegree = 5;

Expr term_ratio(const Range& sum) {
  return factored(in_shared_gammas(substitute(sum.term, sum.k, sum.k + 1) / sum.term));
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

Terms terms_of_sum(const Range& sum) {
  return [sum](const Integer& index) { return enclose(sum.term, {{sum.k, enclose(sum.low + index)}}); };
}

// The sum from `start` on is the integral plus corrections in the derivatives, for a term that is smooth.
std::optional<Ball> euler_maclaurin(const Range& sum, const Terms& term, long head, long digits) {
  const Expr start = sum.low + head;
  const Expr x = fresh_symbol(kPositive);
  Expr slope = substitute(sum.term, sum.k, x);
  const auto integral = has_call(slope, "sin cos floor ceil mod")
                            ? std::nullopt
                            : integrate_numerically(slope, x, start, infinity(), std::min(digits, 40L));
  if (!integral) return std::nullopt;
  Ball total = integral->likely_range() + term(head) / 2;
  for (long k = 0; k < head; ++k) total = total + term(k);
  Ball correction;
  for (long order = 2; order <= 10 && slope.weight() < 3000; order += 2) {
    slope = expand(derivative(slope, x, order == 2 ? 1 : 2));
    correction = enclose(Expr(bernoulli_number(order)) / call("factorial", {order}) * slope, {{x, enclose(start)}});
    total = total - correction;
  }
  return total.finite() ? std::optional(total.widened(correction)) : std::nullopt;
}

// A series converges where each of its parts does.
Exprs conditions_of_each_part(const Range& sum) {
  Exprs all;
  for (const Expr& part : sum.term.args()) {
    for (const Expr& condition : ratio_test_conditions({part, sum.k, sum.low, sum.high})) {
      if (std::ranges::count(all, condition) == 0) all.push_back(condition);
    }
  }
  return all;
}

}  // namespace

std::optional<Expr> sum_of_polynomial(const Range& sum, const Scope& /*scope*/) {
  const auto c = sum.high.has_infinity() ? std::nullopt : coefficients(sum.term, sum.k);
  if (!c || c->size() > 300) return std::nullopt;
  Exprs terms;
  for (long p = 0; p < static_cast<long>(c->size()); ++p) {
    for (long j = 0; j <= p && (*c)[p] != 0; ++j) {
      terms.push_back((*c)[p] * call("binomial", {p + 1, j}) * bernoulli_number(j) *
                      (pow(sum.high + 1, p + 1 - j) - pow(sum.low, p + 1 - j)) / (p + 1));
    }
  }
  return factored(add(terms));
}

std::optional<Expr> sum_as_zeta(const Range& sum, const Scope& /*scope*/) {
  const auto [coefficient, rest] = split_free_factor(sum.term, sum.k);
  const auto [base, exponent] = base_and_exponent(rest);
  if (sum.high != infinity() || contains(base - sum.k, sum.k) || contains(exponent, sum.k) || exponent.is_integer())
    return std::nullopt;
  return coefficient * call("zeta", {-exponent, substitute(base, sum.k, sum.low)});
}

std::optional<Expr> sum_by_giac(const Range& sum, const Scope& scope) {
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

std::optional<Expr> sum_as_hypergeometric(const Range& sum, const Scope& scope) {
  const Expr ratio = substitute(term_ratio(sum), sum.k, sum.k + sum.low) * (sum.k + 1);
  if (sum.high != infinity() || !is_rational_function(ratio, sum.k)) return std::nullopt;
  const auto [above, below] = numerator_and_denominator(ratio);
  const auto negated_roots = [&sum, &scope](const Expr& polynomial) {
    Exprs roots;
    for (const Root& root : polynomial_roots(polynomial, sum.k, scope))
      roots.insert(roots.end(), root.multiplicity, -root.value);
    return list(roots);
  };
  const auto top = [&sum](const Expr& polynomial) { return coefficients(polynomial, sum.k).value_or(Exprs{1}).back(); };
  const Expr upper = negated_roots(above);
  const Expr lower = negated_roots(below);
  const Expr z = cancel(top(above) / top(below));
  return substitute(sum.term, sum.k, sum.low) *
         (upper.size() == 1 && lower.size() == 0 ? pow(1 - z, -upper[0]) : call("hyper", {upper, lower, z}));
}

std::optional<Expr> closed_product(const Range& product, const Scope& scope) {
  const auto& [term, k, low, high] = product;
  const Expr count = high - low + 1;
  Exprs binomials;  // As gammas they would have poles once a factor is 0.
  Exprs factors;
  for (const Expr& factor : factors_of(factored(term))) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (!contains(base, k)) {
      const auto total = sum_of_polynomial({exponent, k, low, high}, {});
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

Tail tail_of(const Range& sum) { return judge_tail(terms_of_sum(sum)); }

bool diverges_by_integral_test(const Range& sum, const Scope& scope) {
  const Expr x = fresh_symbol(kPositive);
  const Expr f = substitute(sum.term, sum.k, x);
  // Built from powers and logarithms alone, it is monotonic from some point on.
  if (any_part(f, [](const Expr& e) {
        return e.is(Kind::call) ? !e.is_call("log") : e.is(Kind::pow) && e[1].has_symbols();
      }))
    return false;
  const auto integral = attempt(kExhaustive, [&] { return by_antiderivative({f, x, 1'000'000, infinity()}, scope); });
  return integral && (*integral)[0] == infinity();
}

std::optional<Ball> sum_numerically(const Range& sum, long digits, const Scope& scope) {
  // Extrapolation starts past the last place where the terms change form, and once they have begun to shrink.
  const TermChanges changes = term_changes(sum);
  if (changes.last > 1e5) return std::nullopt;
  long head = 20 + 2 * static_cast<long>(changes.last);
  const Expr x = fresh_symbol();
  for (const Expr& part : critical_parts(substitute(sum.term, sum.k, x), x)) {
    for (const Expr& zero : is_polynomial(part, x) ? real_zeros(part, x, sum.low, infinity(), scope).values : Exprs()) {
      if (to_double(zero - sum.low) > 1e5) return std::nullopt;
      head = std::max(head, 2 * static_cast<long>(to_double(zero - sum.low)) + 20);
    }
  }
  const Precision working(bits_for(8 * digits + 100));
  const Terms term = terms_of_sum(sum);
  const auto size_near = [&term](long k) {
    return std::max({term(k).log_size(), term(k + 1).log_size(), term(k + 2).log_size()});
  };
  while (size_near(2 * head) > size_near(head) - 0.05 && size_near(head) > -1e200) {
    head *= 2;
    if (head > 200'000) return std::nullopt;
  }
  // A sum that converges quickly needs no extrapolation.
  for (const long count : {2 * head + digits, 4 * head + 4 * digits}) {
    if (size_near(count) > std::max(size_near(0), size_near(head / 2)) - static_cast<double>(bits_for(digits)) - 10 ||
        size_near(2 * count) > size_near(count) - 30)
      continue;
    Ball total;
    for (long k = 0; k < 2 * count; ++k) total = total + term(k);
    return total.finite()
               ? std::optional(total.widened(Ball::power_of_two(static_cast<long>(std::max(size_near(count), -1e6)))))
               : std::nullopt;
  }
  if (changes.slow_steps) return std::nullopt;
  const auto value = extrapolated_sum(term, head, digits);
  if (value && value->accuracy() > bits_for(std::min(digits, 25L))) return value;
  const auto other = unless_refused([&] { return euler_maclaurin(sum, term, std::max(head, 1000L), digits); });
  return other ? other : value && value->accuracy() > 50 ? value : std::nullopt;
}

Exprs ratio_test_conditions(const Range& sum) {
  return unless_refused([&sum]() -> Exprs {
    if (const auto zeta = sum_as_zeta(sum, {}); zeta && zeta->has_symbols()) {
      const Expr condition = relation(">", -base_and_exponent(split_free_factor(sum.term, sum.k).second).second, 1);
      return decide(condition) ? Exprs() : Exprs{condition};
    }
    const Expr ratio = term_ratio(sum);
    const auto [above, below] = numerator_and_denominator(ratio);
    const auto p = coefficients(above, sum.k);
    const auto q = coefficients(below, sum.k);
    if ((!p || !q) && sum.term.is(Kind::add)) return conditions_of_each_part(sum);
    if (!p || !q || p->empty() || p->size() != q->size()) return {};
    const Expr condition = relation("<", abs(cancel(p->back() / q->back())), 1);
    return condition.has_symbols() && !decide(condition) ? Exprs{condition} : Exprs{};
  });
}

}  // namespace reckon
