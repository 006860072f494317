// Linear recurrences. With constant coefficients, the powers of the characteristic roots are a basis, and a polynomial
// times a power has a solution of the same kind. Any of the first order is a product times a sum. Any other
// needs hypergeometric solutions: a basis of them, or one by which its order is reduced.
#include "math/areas/function_equations/recurrence.h"

#include "math/areas/sums/finite_totals.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

// For each polynomial times base^n in the forcing, another such with undetermined coefficients.
std::optional<Expr> particular_solution(const LinearEquation& linear, const std::vector<Root>& roots, const Expr& n,
                                        const Scope& scope) {
  std::map<Expr, Exprs> by_base;
  for (const Expr& term : linear.forcing == 0 ? Exprs() : terms_of(expand(linear.forcing))) {
    Expr base = 1;
    Expr rest = 1;
    for (const Expr& factor : factors_of(term)) {
      const auto line = factor.is(Kind::pow) && !contains(factor[0], n) ? slope_and_offset(factor[1], n) : std::nullopt;
      if (line) base = base * pow(factor[0], line->first);
      rest = rest * (line ? pow(factor[0], line->second) : factor);
    }
    by_base[base].push_back(rest);
  }
  Exprs terms;
  for (const auto& [base, parts] : by_base) {
    const auto wanted = coefficients(add(parts), n);
    if (!wanted) return std::nullopt;
    const auto resonant = std::ranges::find(roots, base, &Root::value);
    const long lift = resonant == roots.end() ? 0 : resonant->multiplicity;
    Matrix system(wanted->size(), wanted->size());
    for (size_t j = 0; j < wanted->size(); ++j) {
      Exprs image;
      for (long k = 0; k < static_cast<long>(linear.c.size()); ++k)
        image.push_back(linear.c[k] * pow(base, k) * pow(n + k, lift + static_cast<long>(j)));
      const Exprs c = coefficients(add(image), n).value_or(Exprs());
      for (size_t i = 0; i < std::min(c.size(), wanted->size()); ++i) system(i, j) = c[i];
    }
    const auto weights = solve_linear(system, *wanted, scope);
    if (!weights) return std::nullopt;
    terms.push_back(tidy(from_coefficients(*weights, n) * pow(n, lift)) * pow(base, n));
  }
  return add(terms);
}

std::optional<GeneralSequence> first_order(const LinearEquation& linear, const Expr& n, const Expr& start,
                                           const Expr& constant, const Scope& scope) {
  const Expr k = fresh_symbol(kInteger);
  const Expr last = fresh_symbol(kInteger);  // What is assumed of n need not hold of the indices before it.
  const Range steps{substitute(-linear.c[0], n, k), k, start, last - 1};
  Premises premises(steps, scope);
  const auto growth = finite_total(Kind::mul, steps, premises);
  if (!growth) return std::nullopt;
  const Expr push = linear.forcing == 0 ? 0 : substitute(linear.forcing, n, k) / substitute(*growth, last, k + 1);
  const auto total = finite_total(Kind::add, {push, k, start, last - 1}, premises);
  if (!total) return std::nullopt;
  return GeneralSequence{substitute(*growth * (constant + *total), last, n),
                         substitute(list(premises.needed()), last, n).args()};
}

// Where the factor of a(n) is 0, the sequence forgets its past. The terms up to the last such place are branches.
std::optional<GeneralSequence> first_order_with_restart(const LinearEquation& linear, const Expr& n, const Expr& start,
                                                        const Expr& constant, const Scope& scope) {
  constexpr long kMostTermsBeforeRestart = 20;
  long count = 0;
  for (const auto& [factor, power] : factorization(linear.c[0]).factors) {
    const auto line = power > 0 && linear.forcing != 0 ? slope_and_offset(factor, n) : std::nullopt;
    if (line) count = std::max(count, (-line->second / line->first - start).small_integer().value_or(-1) + 1);
  }
  if (count == 0 || count > kMostTermsBeforeRestart) return first_order(linear, n, start, constant, scope);
  Exprs branches;
  Expr term = constant;
  for (long j = 0; j < count; ++j) {
    branches.insert(branches.end(), {equation(n, start + j), term});
    term = substitute(linear.forcing, n, start + j) - substitute(linear.c[0], n, start + j) * term;
  }
  const std::optional<GeneralSequence> later = first_order(linear, n, start + count, term, scope);
  if (!later) return std::nullopt;
  branches.push_back(tidy(later->formula));
  return GeneralSequence{call("piecewise", branches), later->conditions};
}

// For a(n + d) = r(n)*a(n). Over d steps, gamma(u) gains the factor u, where u is (n + offset)/d. Where that could meet
// a pole, 1/gamma(1 - u) takes its place, which gains -u.
Exprs interlaced_solutions(const LinearEquation& linear, const Expr& n, const Expr& start, Exprs& conditions,
                           const Scope& scope) {
  const long order = std::ssize(linear.c) - 1;
  if (std::ranges::count(linear.c, Expr(0)) != order - 1 || linear.c[0] == 0) return {};
  const Factorization ratio = split_factorization(-linear.c[0], n, scope);
  const Premises premises(scope);
  Expr scale = ratio.unit;
  Expr gammas = 1;
  for (const auto& [factor, power] : ratio.factors) {
    const Expr first = expand(factor - n + start);
    if (contains(first, n)) return {};
    const bool misses_poles = (!first.has_symbols() && !first.is_integer()) || premises.imply(relation(">", first, 0));
    const bool is_reflected = !misses_poles && (first.is_integer() || looks_negative(terms_of(first).back()));
    const Expr needed = is_reflected ? relation("<", first, 1) : relation(">", first, 0);
    if (!misses_poles && (!first.known(kReal) || (is_reflected && power < 0))) return {};
    if (!misses_poles && !premises.imply(needed)) conditions.push_back(as_bound(needed));
    scale = scale * pow(is_reflected ? -order : order, power);
    gammas =
        gammas * pow(is_reflected ? 1 / call("gamma", {1 - factor / order}) : call("gamma", {factor / order}), power);
  }
  const Expr r = fresh_symbol(0);
  return mapped(power_basis(roots_showing_i(pow(r, order) - scale, r, scope), n, scale.known(kReal)),
                [&gammas](const Expr& power) { return power * gammas; });
}

bool is_never_zero_from(const Expr& start, const Expr& term, const Expr& n, const Scope& scope) {
  const Expr steps = fresh_symbol(kInteger | kNonnegative);
  const Premises premises(scope);
  return std::ranges::all_of(factors_of(substitute(term, n, start + steps)), [&](const Expr& factor) {
    const Expr base = base_and_exponent(factor).first;
    return !contains(base, steps) || base.is_among("gamma factorial") ||
           premises.imply(relation("!=", expand(base), 0));
  });
}

// 2^n*(-1/2)^n is (-1)^n.
Expr with_joined_bases(const Expr& sum, const Expr& n) {
  return add(mapped(terms_of(sum), [&n](const Expr& term) {
    Expr base = 1;
    Expr rest = 1;
    for (const Expr& factor : factors_of(term)) {
      const bool grows = factor.is(Kind::pow) && factor[0].is_number() && (factor[1] / n).is_integer();
      if (grows) base = base * pow(factor[0], factor[1] / n);
      if (!grows) rest = rest * factor;
    }
    return rest * pow(base, n);
  }));
}

// If h solves the homogeneous equation, the differences of y/h solve an equation of one order less.
std::optional<GeneralSequence> by_reduced_order(const LinearEquation& linear, const FunctionEquation& equation,
                                                const Expr& h, const Expr& start, const Scope& scope) {
  const Expr& n = equation.x;
  const std::optional<Expr> ratio = shift_ratio(h, n);
  if (!ratio || !is_never_zero_from(start, h, n, scope)) return std::nullopt;
  FunctionEquation lower{-linear.forcing / h,
                         n,
                         {equation.y.begin(), equation.y.end() - 1},
                         {equation.constants.begin() + 1, equation.constants.end()}};
  Expr growth = 1;  // h(n + i)/h(n).
  Expr differences = 0;
  for (long i = 1; i < std::ssize(linear.c); ++i) {
    growth = factored(growth * substitute(*ratio, n, n + i - 1));
    differences = differences + lower.y[i - 1];
    lower.f = lower.f + linear.c[i] * growth * differences;
  }
  std::optional<GeneralSequence> general = solve_recurrence(lower, start, scope);
  if (!general) return std::nullopt;
  const Expr k = fresh_symbol(kInteger);
  const Expr last = fresh_symbol(kInteger);
  Premises premises({0, k, start, last - 1}, scope);
  Exprs terms = {equation.constants[0] * h};
  for (const auto& [constant, part] : collect_terms(expand(general->formula), lower.constants)) {
    const auto total = finite_total(Kind::add, {substitute(part, n, k), k, start, last - 1}, premises);
    if (!total) return std::nullopt;
    terms.push_back(constant * tidy(with_joined_bases(expand(h * substitute(*total, last, n)), n)));
  }
  for (const Expr& condition : premises.needed()) general->conditions.push_back(substitute(condition, last, n));
  return GeneralSequence{add(terms), general->conditions};
}

std::optional<GeneralSequence> higher_order(const LinearEquation& linear, const FunctionEquation& equation,
                                            const Expr& start, const Scope& scope) {
  Exprs basis = within(kThorough, [&] { return hypergeometric_solutions(linear.c, equation.x, start, scope); });
  Exprs conditions;
  if (basis.size() < equation.order()) {
    if (Exprs all = interlaced_solutions(linear, equation.x, start, conditions, scope); !all.empty()) basis = all;
  }
  if (linear.forcing == 0 && basis.size() == equation.order()) {
    Exprs terms;
    for (const Expr& solution : basis) terms.push_back(equation.constants[terms.size()] * solution);
    return GeneralSequence{add(terms), conditions};
  }
  for (const Expr& h : conditions.empty() ? basis : Exprs()) {
    if (auto general = within(kThorough, [&] { return by_reduced_order(linear, equation, h, start, scope); }))
      return general;
  }
  return std::nullopt;
}

std::optional<GeneralSequence> with_forced_sequence(const LinearEquation& linear, FunctionEquation equation,
                                                    const Expr& start, const Scope& scope) {
  const Expr& n = equation.x;
  const auto forced =
      linear.forcing == 0 ? std::nullopt : within(kThorough, [&] { return forced_sequence(linear, n, scope); });
  if (!forced) return std::nullopt;
  for (const Expr& divisor : denominator_factors(*forced)) {
    if (!is_never_zero_from(start, divisor, n, scope)) return std::nullopt;
  }
  equation.f = 0;
  for (size_t i = 0; i < linear.c.size(); ++i) equation.f = equation.f + linear.c[i] * equation.y[i];
  std::optional<GeneralSequence> general = solve_recurrence(equation, start, scope);
  if (general) general->formula = general->formula + *forced;
  return general;
}

}  // namespace

std::optional<GeneralSequence> solve_recurrence(const FunctionEquation& equation, const Expr& start,
                                                const Scope& scope) {
  const auto linear = as_linear(equation);
  const Expr& n = equation.x;
  if (!linear) return std::nullopt;
  if (!contains(list(linear->c), n)) {
    const Expr r = fresh_symbol(0);
    const std::vector<Root> roots = roots_showing_i(from_coefficients(linear->c, r), r, scope);
    const bool is_real = !any_part(list(linear->c), [](const Expr& e) {
      return e == imaginary_unit() || (e.is(Kind::symbol) && !e.known(kReal));
    });
    const Exprs basis = power_basis(roots, n, is_real);
    if (const auto particular =
            basis.size() == equation.order() ? particular_solution(*linear, roots, n, scope) : std::nullopt) {
      Exprs terms = {*particular};
      for (size_t i = 0; i < basis.size(); ++i) terms.push_back(equation.constants[i] * basis[i]);
      return GeneralSequence{add(terms), {}};
    }
  }
  std::optional<GeneralSequence> general =
      equation.order() == 1 ? first_order_with_restart(*linear, n, start, equation.constants[0], scope) : std::nullopt;
  if (!general) general = with_forced_sequence(*linear, equation, start, scope);
  return general || equation.order() == 1 ? general : higher_order(*linear, equation, start, scope);
}

}  // namespace reckon
