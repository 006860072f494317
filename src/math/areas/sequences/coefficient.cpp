#include "math/areas/sequences/coefficient.h"

#include "math/areas/sequences/exact_series.h"
#include "math/areas/sequences/series_checks.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/language/evaluator.h"
#include "math/methods/simplify.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr double kHighestMultipliedDegree = 5000;  // Past it, a truncated series is far cheaper than the whole product.

bool multiplies_out_to_powers(const Expr& e, const Expr& x) {
  if (!contains(e, x) || base_and_exponent(e).first == x) return true;
  if (e.is(Kind::pow)) return e[1].is_integer() && e[1].value() > 0 && multiplies_out_to_powers(e[0], x);
  return !e.is(Kind::call) &&
         std::ranges::all_of(e.args(), [&x](const Expr& arg) { return multiplies_out_to_powers(arg, x); });
}

bool is_read_off(const Coefficient& q) {
  if (has_call(q.expr, "O")) return true;
  if (!multiplies_out_to_powers(q.expr, q.var)) return false;
  if (q.n.has_symbols()) return !is_power_of_two_terms(q.expr, q.var);
  const auto is_product = [&q](const Expr& term) {
    return any_part(term, [&q](const Expr& e) { return e.is(Kind::add) && contains(e, q.var); });
  };
  return !q.n.is_integer() || !is_rational_in(q.expr, q.var) || std::ranges::none_of(terms_of(q.expr), is_product) ||
         degree_bound_in(q.expr, q.var) <= kHighestMultipliedDegree;
}

bool has_free_index(const Coefficient& q) { return q.n.is(Kind::symbol) && !contains(q.expr, q.n); }

// From which on the answer is claimed.
std::optional<long> first_claimed(const Coefficient& q, const Candidate& answer) {
  for (const Expr& condition : answer.conditions) {
    if (condition.is_call(">=") && condition[0] == q.n) return condition[1].small_integer();
  }
  return q.n.known(kNonnegative) ? std::optional(0L) : std::nullopt;
}

// As for coeff((1 + x)^(2*n), x, n). The symbols of the index take small whole values.
Check test_at_small_indices(const Coefficient& q, const Candidate& answer, const Scope& scope) {
  constexpr long kTrials = 8;
  constexpr long kFarthestTrial = 100;
  const Expr m = fresh_symbol(kInteger);
  std::optional<Check> weakest;
  for (long trial = 0, passed = 0; trial < kFarthestTrial && passed < kTrials; ++trial) {
    Substitution values;
    for (const Expr& symbol : symbols_of(q.n)) values.emplace(symbol, trial / (std::ssize(values) + 1));
    const std::optional<Check> check = unless_refused([&]() -> std::optional<Check> {
      const std::optional<long> index = substitute(q.n, values).small_integer();
      if (!index || *index > kFarthestTrial || !is_allowed(values, scope)) return std::nullopt;
      const Expr value = value_at_index(substitute(answer.value, values), m, 0);
      return test_by_cauchy(substitute(q.expr, values), q.var, {{*index, value}},
                            scope.with_assumptions(substitute(list(scope.assumptions), values).args()));
    });
    if (check && check->refuted()) return *check;
    if (!check || !check->passed()) continue;
    weakest = tested(fmt::format("it is derived, and at {} indices {}", ++passed, check->method));
  }
  return weakest.value_or(unchecked("no small index meets the conditions"));
}

Expr tidy_term(const TermFormula& terms, const Expr& index) {
  return tidy(index.small_integer() ? terms.at(*index.small_integer())
              : index.value() < 0   ? 0
                                    : value_at_index(terms.formula, terms.n, index));
}

// Too far out for a direct test, it must be the value of a formula that gives the first terms.
Check test_by_formula(const Coefficient& q, const Candidate& answer, const Scope& scope) {
  const TermFormula terms = term_formula(q.expr, q.var, q.scope);
  if (q.n.value() < terms.first) return unchecked("its index is too far out");
  if (answer.value != tidy_term(terms, q.n)) return refuted();
  return test_first_terms({q.expr, q.var, terms.formula, terms.n, terms.first}, scope);
}

}  // namespace

void need_whole(const Expr& e, Exprs& stated, Exprs& tacit) {
  if (e.known(kInteger)) return;
  const auto wholeness = [](const Expr& u) { return equation(call("floor", {u}), u); };
  Substitution counts;
  for (const Expr& symbol : symbols_of(e)) counts[symbol] = fresh_symbol(kInteger);
  if (!substitute(e, counts).known(kInteger)) return stated.push_back(wholeness(e));
  for (const auto& entry : counts) tacit.push_back(wholeness(entry.first));
}

Candidate at_whole_index(const Expr& value, const TermFormula& terms, const Expr& index, long first,
                         const Expr& question, const Scope& scope) {
  Candidate answer(substitute(value, terms.n, index));
  if (first > 0 || !index.known(kNonnegative)) answer.conditions.push_back(relation(">=", index, first));
  std::ranges::copy(terms.all_conditions(question, scope), std::back_inserter(answer.conditions));
  need_whole(index, answer.conditions, answer.tacit_conditions);
  return answer;
}

std::optional<Candidate> coefficient_of_powers(const Coefficient& q) {
  if (is_read_off(q)) return by_reading_off(q);
  if (q.series == "false" && !multiplies_out_to_powers(q.expr, q.var))
    fail(Fault::bad_input, "{} is no sum of powers of {}. For the coefficient in its series, write coeff(expr, x, n).",
         quote(q.expr), quote(q.var));
  if (contains(q.n, q.var) || (!q.n.has_symbols() && !q.n.is_integer()))
    fail(Fault::bad_input, "In a series, n is a whole number or a symbol, not {}. Write coeff(expr, x, n).",
         quote(q.n));
  return std::nullopt;
}

std::optional<Candidate> coefficient_in_rationals(const Coefficient& q) {
  if (is_read_off(q) || !q.n.is_integer()) return std::nullopt;
  const auto [scale, f] = split_free_factor(q.expr, q.var);
  const bool is_near = ::abs(q.n.value()) <= kHighestSeriesIndex;
  const bool is_ratio = is_rational_in(f, q.var);
  std::optional<Rational> value;
  if (is_near && (!is_ratio || degree_bound_in(f, q.var) > q.n.value())) {
    const long n = q.n.integer().get_si();
    if (auto found = laurent_coefficients(f, q.var, n, n + 1)) value = (*found)[n];
  }
  if (!value && is_ratio) value = coefficient_by_halving(f, q.var, q.n.integer());
  return value ? std::optional<Candidate>(scale * *value) : std::nullopt;
}

std::optional<Candidate> coefficient_by_series_op(const Coefficient& q) {
  constexpr long kHighestExpandedIndex = 60;  // With parameters, each coefficient is a long formula.
  const std::optional<long> index = q.n.small_integer();
  if (is_read_off(q) || !index || std::abs(*index) > kHighestExpandedIndex) return std::nullopt;
  const Judgement series = q.judge(Expr::raw(Kind::call, {as_evaluated(q.expr), q.var, 0, *index + 1}, "series"));
  const Exprs conditions = series.grounds.hypotheses.with({Role::stated});
  if (contains(list(conditions), q.var)) return std::nullopt;
  Exprs found;
  for (const Expr& term : terms_of(canonical(series.value))) {
    const auto [scale, power] = split_free_factor(term, q.var);
    const auto [base, exponent] = base_and_exponent(power);
    if (power != 1 && !power.is_call("O") && (base != q.var || !exponent.is_integer()))
      fail(Fault::unable, "{} has no series in whole powers of {}. See series(...).", quote(q.expr), quote(q.var));
    if (power == pow(q.var, q.n)) found.push_back(scale);
  }
  Candidate answer(add(found));
  answer.conditions = conditions;
  return answer;
}

std::optional<Candidate> coefficient_by_formula(const Coefficient& q) {
  if (is_read_off(q)) return std::nullopt;
  const std::optional<TermFormula> terms =
      q.n.has_symbols() ? term_formula(q.expr, q.var, q.scope)
                        : unless_refused([&q] { return std::optional(term_formula(q.expr, q.var, q.scope)); });
  if (!terms && ::abs(q.n.value()) > kHighestSeriesIndex)
    fail(Fault::too_large, "With no formula for the general term, the index is at most {}.", kHighestSeriesIndex);
  if (!terms) fail(Fault::unable, "No series in whole powers of {} was found that far. Try series(...).", quote(q.var));
  if (q.n.has_symbols()) return at_whole_index(terms->formula, *terms, q.n, terms->first, q.expr, q.scope);
  Candidate answer(tidy_term(*terms, q.n));
  answer.conditions = terms->all_conditions(q.expr, q.scope);
  return answer;
}

std::optional<Statement> is_coefficient_of_series(const Coefficient& q, const Candidate& answer) {
  if (is_read_off(q)) return is_coefficient(q, answer);
  const std::optional<long> first = first_claimed(q, answer);
  if (!answer.has_value() || !has_free_index(q) || !first) return std::nullopt;
  return is_series_of_ratio({q.expr, q.var, answer.value, q.n, *first});
}

Check test_coefficient(const Coefficient& q, const Candidate& answer) {
  if (is_read_off(q)) return test_with_decimals(is_coefficient(q, answer), q.scope);
  if (!answer.has_value() || !is_scalar(answer.value) || contains(answer.value, q.var)) return refuted();
  const Scope scope = q.scope.assuming(answer.conditions);
  if (q.n.has_symbols()) {
    const std::optional<long> first = first_claimed(q, answer);
    if (!first) return refuted();
    return has_free_index(q) ? test_first_terms({q.expr, q.var, answer.value, q.n, *first}, scope)
                             : test_at_small_indices(q, answer, scope);
  }
  const auto [scale, f] = split_free_factor(q.expr, q.var);
  if (const Expr value = answer.value / scale; is_rational_in(f, q.var) && value.is_number()) {
    if (Check check = test_by_residues(f, q.var, q.n.integer(), value.value()); check.status != Agreement::unchecked)
      return check;
  }
  if (::abs(q.n.value()) > kHighestSeriesIndex) return test_by_formula(q, answer, scope);
  return test_by_cauchy(q.expr, q.var, {{*q.n.small_integer(), answer.value}}, scope);
}

}  // namespace reckon
