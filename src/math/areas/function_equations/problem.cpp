#include "math/areas/function_equations/problem.h"

#include "math/areas/higher_order/contiguity.h"
#include "math/arith/critical.h"
#include "math/kernel/sums.h"
#include "math/term/derivative.h"
#include "math/term/impulse.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kMostConstants = 30;
constexpr long kFarthestStep = 1000;  // Each step between two uses gets a symbol.

}  // namespace

FunctionProblem::FunctionProblem(const Expr& given, Exprs functions, bool stepwise)
    : functions(std::move(functions)), x(this->functions[0][0]), stepwise(stepwise) {
  if (has_impulse(given))
    fail(Fault::unable, "Only dsolve takes dirac. For a unit sample in a sequence, write piecewise(n = 0, 1, 0).");
  for (const Expr& item : given.is_list() ? given.args() : conjuncts_of(given)) {
    if (!(item.is_call("=") ? is_scalar(item[0]) && is_scalar(item[1]) : is_scalar(item)))
      fail(Fault::bad_input, "Give equations, and conditions such as y(0) = 1, in one list.");
    const Expr gap = item.is_call("=") ? item[0] - item[1] : item;
    const Exprs found = uses_in(gap);
    if (found.empty()) fail(Fault::bad_input, "{} does not mention {}.", quote(item), quote(this->functions[0]));
    (contains(list(found), x) ? equations : conditions).push_back(gap);
  }
  if (equations.size() != this->functions.size())
    fail(Fault::bad_input, "Give one equation for each unknown function.");
  for (int k = 1; constants.size() < kMostConstants; ++k) {
    if (const Expr name = Expr::symbol(fmt::format("C{}", k)); !contains(given, name)) constants.push_back(name);
  }
  if (!stepwise) return;
  if (equations.size() > 1)
    fail(Fault::unable, "rsolve takes one unknown sequence. For a linear system, try a matrix power.");
  const auto step = [this](const Expr& use) { return index_of(use); };
  shift = step(std::ranges::min(uses_in(equations[0]), {}, step));
  equations[0] = substitute(equations[0], x, x - shift);
}

Exprs FunctionProblem::uses_in(const Expr& e) const {
  return parts_where(
      e, [this](const Expr& part) { return std::ranges::count(functions, function_of(part), &Expr::name) > 0; });
}

long FunctionProblem::index_of(const Expr& use) const {
  if (!stepwise) {
    if (use[0] != x) fail(Fault::unable, "Equations with a delay, as in {}, are not solved.", quote(use));
    return primes_of(use);
  }
  const std::optional<long> steps = (use[0] - x).small_integer();
  if (!steps || std::abs(*steps) > kFarthestStep || primes_of(use) > 0)
    fail(Fault::unable, "Each index must be {} plus a whole number.", quote(x));
  return *steps;
}

long FunctionProblem::order_of(const Expr& function) const {
  long highest = 0;
  for (const Expr& use : uses_in(list(equations))) {
    if (function_of(use) == function.name()) highest = std::max(highest, index_of(use));
  }
  return highest;
}

long FunctionProblem::order() const {
  long total = 0;
  for (const Expr& function : functions) total += order_of(function);
  return total;
}

bool FunctionProblem::is_linear() const {
  const Expr all = list({list(equations), list(conditions)});
  // A step has the derivative 0.
  if (any_part(all, [this](const Expr& e) { return e.is_among(kSteps | "mod") && !uses_in(e).empty(); })) return false;
  Substitution symbols;
  for (const Expr& use : uses_in(all)) symbols[use] = fresh_symbol();
  const Expr plain = substitute(all, symbols);
  return std::ranges::none_of(symbols, [&](const auto& one) {
    const Expr slopes = derivative(plain, one.second);
    return std::ranges::any_of(symbols, [&slopes](const auto& other) { return contains(slopes, other.second); });
  });
}

Exprs FunctionProblem::places() const {
  std::set<Expr> all;
  for (const Expr& use : uses_in(list(conditions))) all.insert(use[0]);
  return {all.begin(), all.end()};
}

std::optional<Expr> FunctionProblem::start() const {
  const Exprs all = places();
  return all.empty() ? std::nullopt : std::optional(all[0]);
}

FunctionEquation FunctionProblem::single() const {
  const long highest = order();
  if (highest < 1 || highest >= std::ssize(constants))
    fail(Fault::bad_input, "The order must be from 1 to {}. For order 0, use solve.", constants.size() - 1);
  FunctionEquation result{0, x, {}, {constants.begin(), constants.begin() + highest}};
  while (std::ssize(result.y) <= highest) result.y.push_back(fresh_symbol());
  Substitution symbols;
  for (const Expr& use : uses_in(equations[0])) symbols[use] = result.y[index_of(use)];
  result.f = substitute(equations[0], symbols);
  return result;
}

Exprs FunctionProblem::rows_of(const Exprs& solution) const {
  Exprs rows;
  for (const Expr& function : functions) rows.push_back(equation(function, solution.at(rows.size())));
  return rows;
}

Expr FunctionProblem::with_solution(const Expr& e, const Exprs& solution) const {
  return with_fewest_special_functions(with_functions_replaced(e, rows_of(solution)), x);
}

Expr FunctionProblem::as_answer(const std::vector<Exprs>& solutions) const {
  if (functions.size() > 1) return list(rows_of(solutions[0]));
  Exprs rows;
  for (const Exprs& solution : solutions) rows.push_back(rows_of(solution)[0]);
  return rows.size() == 1 ? rows[0] : list(rows);
}

std::vector<Exprs> FunctionProblem::solutions_in(const Expr& answer) const {
  const Exprs rows = answer.is_list() ? answer.args() : Exprs{answer};
  if (functions.size() > 1 && rows.size() != functions.size()) return {};
  std::vector<Exprs> solutions;
  for (size_t i = 0; i < rows.size(); ++i) {
    const Expr& row = rows[i];
    if (!row.is_call("=") || row[0] != functions[i % functions.size()] || !is_scalar(row[1]) ||
        !uses_in(row[1]).empty())
      return {};
    if (i % functions.size() == 0) solutions.emplace_back();
    solutions.back().push_back(row[1]);
  }
  return solutions;
}

Exprs FunctionProblem::constants_in(const Exprs& solution) const {
  const Expr formulas = list(solution);
  Exprs own = constants;
  std::erase_if(own, [&formulas](const Expr& c) { return !contains(formulas, c); });
  return own;
}

Exprs FunctionProblem::state_of(const Exprs& solution) const {
  Exprs state;
  for (size_t i = 0; i < functions.size(); ++i) {
    const long own_order = order_of(functions[i]);
    for (long k = 0; k < own_order; ++k) {
      state.push_back(stepwise ? substitute(solution[i], x, first_index() + k)
                      : k == 0 ? solution[i]
                               : derivative(state.back(), x));
    }
  }
  return state;
}

}  // namespace reckon
