// At an ordinary point, each next coefficient of a solution is fixed by the first term of the equation's own series
// that holds it. That serves for nonlinear equations and systems too. A linear equation at a singular point goes to
// Frobenius's method, and conditions there also rule out the series on which they have no value.
#include "math/areas/function_equations/series_solutions.h"

#include "math/areas/higher_order/frobenius.h"
#include "math/areas/higher_order/solution_forms.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kSpareSeriesTerms = 12;  // For those that a zero or a pole of a coefficient uses up.

struct SeriesProblem {
  FunctionProblem problem;
  Expr point;
  long count;
  const Scope& scope;
  Expr h = point == 0 ? problem.x : fresh_symbol(0);  // For x - point, which a sum would absorb.

  LaurentArithmetic arithmetic() const { return {problem.x, point, count + problem.order() + kSpareSeriesTerms}; }
  Expr remainder(long logarithms = 0) const { return call("O", {pow(h, count) * pow(log(h), logarithms)}); }

  // The values of constants that the conditions fix, where the functions start as these polynomials do.
  Substitution fit(const Exprs& polynomials, Candidate& answer) const {
    if (problem.conditions.empty()) return {};
    const Exprs in_x = substitute(list(polynomials), h, problem.x - point).args();
    const SystemSolutions system =
        solve_system(mapped(problem.conditions, [&](const Expr& c) { return problem.with_solution(c, in_x); }),
                     problem.constants_in(polynomials), scope);
    if (system.solutions.size() != 1)
      fail(Fault::unable, "No one series meets the conditions. Give starting values, or leave them out.");
    for (const Expr& divisor : system.divisors) {
      if (divisor.has_symbols() && !divisor.known(kNonzero)) answer.conditions.push_back(nonzero(divisor));
    }
    return system.solutions[0];
  }

  // In x, as a raw form with rising powers.
  Expr shown(const Expr& e) const {
    if (!contains(e, h)) return e;
    if (!e.is(Kind::add) && !e.is(Kind::mul) && !e.is_among("= list")) return substitute(e, h, problem.x - point);
    Exprs args = e.args();
    const auto rank = [this](const Expr& term) {
      const auto [base, exponent] = base_and_exponent(split_free_factor(term, h).second);
      return term.is_call("O") ? count : base == h && !has_call(term, "O") ? exponent.small_integer().value_or(0) : 0;
    };
    if (e.is(Kind::add)) std::ranges::stable_sort(args, {}, rank);
    return Expr::raw(e.kind(), mapped(args, [this](const Expr& arg) { return shown(arg); }), e.name());
  }
};

// The series of a derivative.
LaurentSeries series_of_slope(Exprs c, long times, long length) {
  for (long k = 0; k < times; ++k) {
    c.erase(c.begin());
    for (long j = 0; j < std::ssize(c); ++j) c[j] = (j + 1) * c[j];
  }
  c.resize(length);
  return {0, c};
}

// Adds one coefficient for each function. `deciding` is the term of each equation that fixed the last ones.
void extend_taylor_series(std::vector<Exprs>& series, std::vector<long>& deciding, LaurentArithmetic& arithmetic,
                          const SeriesProblem& asked) {
  const FunctionProblem& problem = asked.problem;
  const size_t n = series.size();
  Exprs next;
  for (Exprs& c : series) c.push_back(next.emplace_back(fresh_symbol()));
  std::map<Expr, LaurentSeries> values;
  for (const Expr& use : problem.uses_in(list(problem.equations))) {
    const Exprs& c =
        series[std::ranges::find(problem.functions, function_of(use), &Expr::name) - problem.functions.begin()];
    values[use] = series_of_slope(c, problem.index_of(use), std::ssize(c) + 2);
  }
  Matrix slopes(n, n);
  Exprs right;
  for (size_t i = 0; i < n; ++i) {
    const LaurentSeries residue = arithmetic.of(problem.equations[i], values);
    deciding.size() == i ? deciding.push_back(residue.low) : void(++deciding[i]);
    const Expr term = residue.at(deciding[i]);
    for (size_t j = 0; j < n; ++j) slopes(i, j) = derivative(term, next[j]);
    right.push_back(cancel((slopes * Matrix::column(next))(i, 0) - term));
  }
  const bool is_linear = std::ranges::none_of(next, [&](const Expr& c) { return contains(slopes.to_expr(), c); });
  if (!is_linear || cancel(determinant(slopes)) == 0)
    fail(Fault::unable, "The equations do not fix the next term at {}. Try another point.", quote(asked.point));
  const Exprs found = *solve_linear(slopes, right, asked.scope);
  for (size_t i = 0; i < n; ++i) series[i].back() = found[i];
}

// A linear problem has one series for each constant.
Expr written_taylor_series(Exprs c, bool is_forced, const SeriesProblem& asked) {
  c.resize(asked.count);
  const Exprs constants = asked.problem.is_linear() ? asked.problem.constants_in(c) : Exprs();
  Substitution zeros;
  Exprs parts;
  for (const Expr& constant : constants) {
    zeros[constant] = 0;
    const Exprs own = mapped(c, [&constant](const Expr& each) { return tidy(derivative(each, constant)); });
    parts.push_back(constant * (from_coefficients(own, asked.h) + asked.remainder()));
  }
  const Expr rest =
      from_coefficients(mapped(c, [&zeros](const Expr& each) { return tidy(substitute(each, zeros)); }), asked.h);
  return add(parts) + rest + (parts.empty() || rest != 0 || is_forced ? asked.remainder() : 0);
}

Candidate taylor_solution(const SeriesProblem& asked) {
  const FunctionProblem& problem = asked.problem;
  Candidate answer(0);
  std::vector<Exprs> series;
  Exprs polynomials;
  auto unused = problem.constants.begin();
  for (const Expr& function : problem.functions) {
    series.emplace_back(unused, unused + problem.order_of(function));
    unused += problem.order_of(function);
    polynomials.push_back(from_coefficients(series.back(), asked.h));
  }
  const Substitution fit = asked.fit(polynomials, answer);
  for (Exprs& c : series) c = substitute(list(c), fit).args();
  LaurentArithmetic arithmetic = asked.arithmetic();
  std::vector<long> deciding;
  extend_taylor_series(series, deciding, arithmetic, asked);
  const bool is_ordinary = std::ranges::all_of(deciding, [](long power) { return power == 0; }) && unless_refused([&] {
                             return substitute(list(problem.equations), problem.x, asked.point).is_list();
                           });
  while (std::ssize(std::ranges::min(series, {}, &Exprs::size)) < asked.count)
    extend_taylor_series(series, deciding, arithmetic, asked);
  const bool is_forced = problem.is_linear() && (!problem.conditions.empty() ||
                                                 problem.with_solution(list(problem.equations), Exprs(series.size())) !=
                                                     list(Exprs(series.size())));
  Exprs formulas;
  for (const Exprs& c : series) formulas.push_back(written_taylor_series(c, is_forced, asked));
  answer.value = problem.as_answer({formulas});
  Exprs variables = problem.constants;
  variables.insert(variables.end(), {problem.x, asked.h});
  std::ranges::copy(nonzero_conditions(answer.value, list(problem.equations), variables, asked.scope),
                    std::back_inserter(answer.conditions));
  if (!is_ordinary || (!problem.is_linear() && !problem.constants_in(formulas).empty()))
    mark_as_partial(answer, problem);
  return answer;
}

// Its last term only tells how many logarithms the remainder has. Of conjugate exponents, each gives one real part.
Expr written_frobenius_series(const FrobeniusSeries& series, bool is_real, const SeriesProblem& asked) {
  const Expr& h = asked.h;
  const long logarithms = std::max(std::ssize(std::ranges::max(series.terms, {}, &Exprs::size)), 1L);
  const auto [growth, turn] = is_real ? formal_parts(series.exponent) : std::pair(series.exponent, Expr(0));
  const Expr angle = (looks_negative(turn) ? -turn : turn) * log(h);
  Exprs parts;
  for (long j = 0; j < logarithms; ++j) {
    std::array<Exprs, 2> sides;
    for (long m = 0; m < asked.count; ++m) {
      const Expr c = j < std::ssize(series.terms[m]) ? series.terms[m][j] : 0;
      const auto [re, im] = turn == 0 ? std::pair(c, Expr(0)) : formal_parts(c);
      sides[0].push_back(re);
      sides[1].push_back(im);
    }
    const Exprs waves = turn == 0              ? Exprs{1, 0}
                        : looks_negative(turn) ? Exprs{sin(angle), -cos(angle)}
                                               : Exprs{cos(angle), -sin(angle)};
    for (size_t side = 0; side < 2; ++side) {
      if (const Expr sum = from_coefficients(sides[side], h); sum != 0)
        parts.push_back(pow(log(h), j) * waves[side] * (sum + asked.remainder()));
    }
    if (j + 1 == logarithms && from_coefficients(sides[0], h) == 0) parts.push_back(asked.remainder(j));
  }
  return pow(h, growth) * add(parts);
}

// What the conditions see of it. Nothing if one of its derivatives up to `highest` has no value at the point.
std::optional<Expr> start_of_series(const FrobeniusSeries& series, long highest, const SeriesProblem& asked) {
  Exprs terms;
  for (long m = 0; m < std::ssize(series.terms); ++m) {
    const Expr power = series.exponent + m;
    const Expr above = formal_parts(power).first - highest;
    if (above.known(kPositive)) return add(terms);
    if (!above.known(kNonpositive)) break;
    if (series.terms[m].empty()) continue;
    if (series.terms[m].size() > 1 || !power.is_integer() || power.value() < 0) return std::nullopt;
    terms.push_back(series.terms[m][0] * pow(asked.h, power));
  }
  fail(Fault::unable, "Whether the conditions have values depends on the exponent {}. Give numbers, or leave them out.",
       quote(series.exponent));
}

std::optional<Candidate> frobenius_solution(const SeriesProblem& asked) {
  const FunctionProblem& problem = asked.problem;
  const auto linear = problem.functions.size() == 1 ? as_linear(problem.single()) : std::nullopt;
  if (!linear) return std::nullopt;
  LaurentArithmetic arithmetic = asked.arithmetic();
  std::vector<LaurentSeries> c;
  for (const Expr& coefficient : linear->c) c.push_back(arithmetic.of(coefficient));
  const LaurentSeries forcing = arithmetic.of(linear->forcing);
  if (forcing.low >= 0 && std::ranges::min(c, {}, &LaurentSeries::low).low >= 0) return std::nullopt;
  const FrobeniusSolutions found = frobenius_solutions(c, forcing, asked.count + 1, asked.scope);
  const bool is_real = !contains(list({list(linear->c), linear->forcing, asked.point}), imaginary_unit());
  long highest = -1;
  for (const Expr& use : problem.uses_in(list(problem.conditions))) highest = std::max<long>(highest, primes_of(use));
  Exprs terms;
  Exprs starts;
  const auto take = [&](const FrobeniusSeries& series, const Expr& weight) {
    const std::optional<Expr> start = highest < 0 ? Expr(0) : start_of_series(series, highest, asked);
    if (!start) return false;
    starts.push_back(weight * *start);
    terms.push_back(weight * written_frobenius_series(series, is_real, asked));
    return true;
  };
  for (const FrobeniusSeries& series : found.basis) take(series, problem.constants[terms.size()]);
  if (found.forced && !take(*found.forced, 1))
    fail(Fault::unable, "The conditions have no value on the forced series. Leave them out.");
  Candidate answer(0);
  answer.conditions = found.conditions;
  Exprs given = forcing.c;
  for (const LaurentSeries& series : c) std::ranges::copy(series.c, std::back_inserter(given));
  std::ranges::copy(nonzero_conditions(list(given), list(problem.equations), {}, asked.scope),
                    std::back_inserter(answer.conditions));
  answer.value = problem.as_answer({{substitute(add(terms), asked.fit({add(starts)}, answer))}});
  return answer;
}

}  // namespace

Expr SeriesOfSolution::centre() const { return point ? *point : problem().start().value_or(0); }

long SeriesOfSolution::checked_order() const {
  constexpr long kHighestOrder = 100;  // The work grows as its cube at least.
  return in_range(order, 1, kHighestOrder);
}

std::optional<Candidate> series_solution(const SeriesOfSolution& q) {
  SeriesProblem asked{q.problem(), q.centre(), q.checked_order(), q.scope};
  const FunctionProblem& problem = asked.problem;
  require_allowed_start(problem, q);
  if (contains(asked.point, problem.x) || asked.point.has_infinity())
    fail(Fault::bad_input, "The point must be finite, and free of the variable.");
  if (problem.order() > std::ssize(problem.constants))
    fail(Fault::too_large, "The orders may add up to {} at most.", problem.constants.size());
  for (const Expr& function : problem.functions) {
    if (problem.order_of(function) == 0) fail(Fault::bad_input, "No equation has a derivative of {}.", quote(function));
    asked.count = std::max(asked.count, problem.order_of(function));
  }
  for (const Expr& use : problem.uses_in(list(problem.conditions))) {
    const auto function = std::ranges::find(problem.functions, function_of(use), &Expr::name);
    if (use[0] != asked.point || primes_of(use) >= problem.order_of(*function))
      fail(Fault::unable, "Each condition must be at {}, and on derivatives below the order.", quote(asked.point));
  }
  std::optional<Candidate> answer = frobenius_solution(asked);
  if (!answer) answer = taylor_solution(asked);
  answer->value = asked.shown(answer->value);
  return answer;
}

}  // namespace reckon
