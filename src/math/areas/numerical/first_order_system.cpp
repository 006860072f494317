#include "math/areas/numerical/first_order_system.h"

#include <cmath>
#include <numeric>
#include <set>
#include "base/text.h"
#include "math/areas/function_equations/problem.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/kernel/sums.h"
#include "math/methods/elimination.h"
#include "math/term/derivative.h"
#include "math/term/impulse.h"
#include "math/term/print.h"
#include "math/term/unknowns.h"

namespace reckon::ode {
namespace {

constexpr size_t kMostCoupled = 5;  // Cramer's rule has the factorial of this many terms.

std::string names_in(const Exprs& items) {
  constexpr size_t kMostNamed = 8;
  std::vector<std::string> names;
  for (size_t i = 0; i < std::min(items.size(), kMostNamed); ++i) names.push_back(quote(items[i]));
  if (items.size() > kMostNamed) names.emplace_back("...");
  return join(names, ", ");
}

// Lists may nest, and an equation between two vectors is one for each entry.
void gather_equations(const Expr& e, Exprs& items) {
  if (e.is_among("list and")) {
    for (const Expr& item : e.args()) gather_equations(item, items);
  } else if (e.is_call("=") && e[0].is_list() && e[1].is_list() && e[0].size() == e[1].size()) {
    for (size_t i = 0; i < e[0].size(); ++i) gather_equations(equation(e[0][i], e[1][i]), items);
  } else {
    items.push_back(e);
  }
}

Expr derivative_use(std::string_view function, long order, const Expr& place) {
  return Expr::node(Kind::call, {place}, std::string(function) + std::string(static_cast<size_t>(order), '\''));
}

// Those that were asked for, and any other whose derivative appears.
Exprs unknown_functions(const Expr& given, const Exprs& asked) {
  const Expr& t = asked[0][0];
  Exprs functions;
  const auto take = [&](const Expr& use) {
    const Expr function = derivative_use(function_of(use), 0, t);
    if (std::ranges::count(functions, function) == 0) functions.push_back(function);
  };
  for (const Expr& use : asked) {
    if (use[0] != t)
      fail(Fault::bad_input, "{} and {} have different variables. Give all one.", quote(asked[0]), quote(use));
    take(use);
  }
  const Exprs uses = parts_where(given, is_sought_function);
  for (const Expr& use : uses) {
    if (use.size() > 1 && use.name().find('\'') != std::string::npos)
      fail(Fault::unable, "Partial differential equations are not solved, and {} has several variables.", quote(use));
    if (primes_of(use) > 0 && use[0] == t) take(use);
  }
  for (const Expr& use : uses) {
    if (std::ranges::count(functions, function_of(use), &Expr::name) > 0) continue;
    fail(Fault::bad_input,
         "{} is not known. Define it first, or give it a differential equation and list it among the functions.",
         quote(use));
  }
  return functions;
}

void require_real_numbers(const Expr& given, const Expr& t) {
  if (const Exprs others = symbols_except(given, t); !others.empty()) {
    fail(Fault::bad_input,
         "{} {} no value, and the variable is {}. Define {} first, as in \"{} = 1; ndsolve(...)\", or use 'vars'.",
         names_in(others), others.size() == 1 ? "has" : "have", quote(t), others.size() == 1 ? "it" : "them",
         quote(others[0]));
  }
  if (contains(given, imaginary_unit()))
    fail(Fault::unable,
         "Only real equations are solved, and i is the imaginary unit. Give equations for the real and "
         "imaginary parts, or another name to a function i.");
}

// The linear system `rows` = 0, as a matrix and a right side. Nothing if it is not linear in the unknowns.
std::optional<std::pair<Matrix, Exprs>> as_linear_system(const Exprs& rows, const Exprs& unknowns) {
  const std::set<Expr> sought(unknowns.begin(), unknowns.end());
  const auto is_sought = [&sought](const Expr& e) { return e.is(Kind::symbol) && sought.contains(e); };
  const auto steps_with_one = [&](const Expr& e) { return e.is_among(kSteps | "mod") && any_part(e, is_sought); };
  Matrix matrix(rows.size(), unknowns.size());
  Exprs right;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (any_part(rows[i], steps_with_one)) return std::nullopt;
    Substitution zeros;
    for (const Expr& x : parts_where(rows[i], is_sought)) {
      const Expr coefficient = derivative(rows[i], x);
      if (any_part(coefficient, is_sought)) return std::nullopt;
      matrix(i, std::ranges::find(unknowns, x) - unknowns.begin()) = coefficient;
      zeros[x] = 0;
    }
    right.push_back(-substitute(rows[i], zeros));
  }
  return std::pair(std::move(matrix), std::move(right));
}

// Unlike elimination, it divides only by what must not be 0 in any case. Gives nothing for a singular matrix.
std::optional<Exprs> by_cramers_rule(const Matrix& matrix, const Exprs& right) {
  Substitution hidden;
  const auto hide = [&hidden](const Expr& entry) {
    if (entry.is_number()) return entry;
    const Expr symbol = fresh_symbol();
    hidden[symbol] = entry;
    return symbol;
  };
  const Matrix plain = matrix.map(hide);
  const Exprs plain_right = mapped(right, hide);
  const Expr below = substitute(determinant(plain), hidden);
  if (below == 0) return std::nullopt;
  Exprs solution;
  for (size_t j = 0; j < right.size(); ++j) {
    Matrix replaced = plain;
    for (size_t i = 0; i < right.size(); ++i) replaced(i, j) = plain_right[i];
    solution.push_back(substitute(determinant(replaced), hidden) / below);
  }
  return solution;
}

// Rows with one unknown left are solved first, so that only those that are truly coupled need a determinant.
std::optional<Exprs> solve_square(const Matrix& matrix, Exprs right) {
  const size_t n = right.size();
  Exprs solution(n);
  std::vector<size_t> rows(n);
  std::iota(rows.begin(), rows.end(), 0);
  std::vector<size_t> columns = rows;
  for (size_t k = 0; k < rows.size();) {
    const size_t i = rows[k++];
    const auto is_used = [&](size_t j) { return matrix(i, j) != 0; };
    if (std::ranges::count_if(columns, is_used) != 1) continue;
    const size_t j = *std::ranges::find_if(columns, is_used);
    solution[j] = right[i] / matrix(i, j);
    std::erase(rows, i);
    std::erase(columns, j);
    for (const size_t other : rows) {
      if (matrix(other, j) != 0) right[other] = right[other] - matrix(other, j) * solution[j];
    }
    k = 0;
  }
  if (rows.empty()) return solution;
  Matrix core(rows.size(), rows.size());
  Exprs core_right;
  for (size_t i = 0; i < rows.size(); ++i) {
    for (size_t j = 0; j < rows.size(); ++j) core(i, j) = matrix(rows[i], columns[j]);
    core_right.push_back(right[rows[i]]);
  }
  if (!core.is_rational() && rows.size() > kMostCoupled)
    fail(
        Fault::too_large,
        "At most {} equations can share highest derivatives whose factors are not plain numbers. Solve for them first.",
        kMostCoupled);
  if (core.is_rational() && determinant(core) == 0) return std::nullopt;
  const std::optional<Exprs> rest = core.is_rational() ? (inverse(core, {}) * Matrix::column(core_right)).entries()
                                                       : by_cramers_rule(core, core_right);
  if (!rest) return std::nullopt;
  for (size_t j = 0; j < columns.size(); ++j) solution[columns[j]] = (*rest)[j];
  return solution;
}

void read_equations(const FunctionProblem& problem, FirstOrderSystem& system) {
  std::map<std::string_view, long> orders;
  const Exprs uses = problem.uses_in(list(problem.equations));
  for (const Expr& use : uses) orders[function_of(use)] = std::max(orders[function_of(use)], problem.index_of(use));
  Substitution symbols;
  Exprs highest_uses;
  Exprs highest;
  std::vector<size_t> last_states;
  for (const Expr& function : problem.functions) {
    const long order = orders[function.name()];
    if (order == 0)
      fail(Fault::bad_input,
           "The equations have no derivative of {0}. If it is given by a formula, define it first, as {0} = ...",
           quote(function));
    for (long k = 0; k < order; ++k) {
      system.uses.push_back(derivative_use(function.name(), k, system.t));
      system.states.push_back(symbols[system.uses.back()] = k == 0 ? fresh_symbol() : system.slopes.back());
      system.slopes.push_back(fresh_symbol());
    }
    highest_uses.push_back(derivative_use(function.name(), order, system.t));
    highest.push_back(symbols[highest_uses.back()] = system.slopes.back());
    last_states.push_back(system.size() - 1);
  }
  if (system.size() > kMostStates)
    fail(Fault::too_large, "The orders add up to {}, and the limit is {}.", system.size(), kMostStates);
  const auto linear = as_linear_system(substitute(list(problem.equations), symbols).args(), highest);
  if (!linear)
    fail(Fault::unable, "The equations must be linear in {}. Solve for that first, and choose a branch.",
         names_in(highest_uses));
  const std::optional<Exprs> solved = solve_square(linear->first, linear->second);
  if (!solved)
    fail(Fault::unable,
         "The equations do not fix {}. Differentiate an algebraic constraint, or use it to remove a function.",
         names_in(highest_uses));
  for (size_t i = 0; i < highest.size(); ++i) system.slopes[last_states[i]] = (*solved)[i];
}

// c*dirac(a*t + b) is a jump of c/|a|. That has no one meaning if c itself jumps there.
// In the slopes, the `symbols` stand for the `spikes`.
void take_out_impulses(FirstOrderSystem& system, const Exprs& spikes, const Exprs& symbols) {
  if (spikes.empty()) return;
  const auto linear = as_linear_system(system.slopes, symbols);
  std::map<Real, Exprs> jumps;
  for (size_t k = 0; k < spikes.size(); ++k) {
    const auto line = slope_and_offset(spikes[k][0], system.t);
    if (!linear || spikes[k].size() > 1 || !line || list({line->first, line->second}).has_symbols())
      fail(Fault::unable, "dirac must be a factor of a term, with an argument such as {} - 1.", quote(system.t));
    const Expr place = -line->second / line->first;
    Exprs& own = jumps.try_emplace(system.take_place(place), system.size()).first->second;
    for (size_t i = 0; i < system.size(); ++i)
      own[i] = own[i] + substitute(linear->first(i, k), system.t, place) / abs(line->first);
  }
  system.slopes = mapped(linear->second, [](const Expr& e) { return -e; });
  for (auto& [place, own] : jumps) {
    for (size_t i = 0; i < system.size(); ++i) {
      if (own[i] == 0 || !contains(list(own), system.states[i])) continue;
      fail(Fault::unable, "The strength of the impulse depends on {}, which it makes jump, so it has no one meaning.",
           system.name_of(i));
    }
    system.impulses.push_back({place, std::move(own)});
  }
}

// A pulse whose two edges round to one place would be lost.
void take_places_of_jumps(FirstOrderSystem& system) {
  for (const Expr& step : parts_where(list(system.slopes), [](const Expr& e) { return e.is_among(kSteps); })) {
    for (const Expr& edge : critical_parts(step, system.t)) {
      const auto line = symbols_of(edge) == Exprs{system.t} ? slope_and_offset(edge, system.t) : std::nullopt;
      if (line && line->first != 0) system.take_place(-line->second / line->first);
    }
  }
}

void require_one_condition_each(const FirstOrderSystem& system, const Exprs& used) {
  if (system.conditions.size() == system.size()) return;
  const Expr place = used.empty() ? Expr(0) : used[0][0];
  Exprs missing;
  for (const Expr& use : system.uses) {
    if (const Expr value = derivative_use(use.name(), 0, place); std::ranges::count(used, value) == 0)
      missing.push_back(value);
  }
  const bool lacks = system.conditions.size() < system.size();
  fail(Fault::bad_input, "The problem needs {} condition{}, and has {}{}. {}", system.size(),
       system.size() == 1 ? "" : "s", system.conditions.size(), used.empty() ? "" : ", on " + names_in(used),
       !lacks            ? "Leave out those that are too many."
       : missing.empty() ? "Add what is missing."
       : system.conditions.size() + missing.size() == system.size()
           ? fmt::format("Give {} too.", names_in(missing))
           : fmt::format("Add from {}, or values at another place.", names_in(missing)));
}

void read_conditions(const FunctionProblem& problem, FirstOrderSystem& system) {
  const Exprs used = problem.uses_in(list(problem.conditions));
  Substitution symbols;
  std::set<Real> places;
  for (const Expr& use : used) {
    const auto state = std::ranges::find(system.uses, use.name(), &Expr::name);
    if (state == system.uses.end())
      fail(Fault::bad_input, "The equations themselves fix {}, so leave that condition out. Conditions may be on {}.",
           quote(use), names_in(system.uses));
    system.tied.push_back(
        {symbols[use] = fresh_symbol(), static_cast<size_t>(state - system.uses.begin()), system.take_place(use[0])});
    places.insert(system.tied.back().place);
  }
  system.places.assign(places.begin(), places.end());
  system.conditions = substitute(list(problem.conditions), symbols).args();
  if (contains(list(problem.conditions), system.t) || symbols_of(list(system.conditions)).size() > system.tied.size())
    fail(Fault::bad_input, "A condition holds at one place, so it cannot have {} in it.", quote(system.t));
  require_one_condition_each(system, used);
  if (!system.has_initial_values()) return;
  Exprs unknowns(system.size());
  for (const StateAtPlace& each : system.tied) unknowns[each.state] = each.symbol;
  if (const auto absent = std::ranges::find(unknowns, Expr(0)); absent != unknowns.end())
    fail(Fault::bad_input, "{} has no condition, and another has two.", system.name_of(absent - unknowns.begin()));
  const auto linear = as_linear_system(system.conditions, unknowns);
  const auto values = linear ? solve_square(linear->first, linear->second) : std::nullopt;
  if (!values) fail(Fault::bad_input, "The conditions do not fix {}. Give each its value.", names_in(used));
  system.initial_values = *values;
}

}  // namespace

bool is_sought_function(const Expr& e) { return is_unknown(e) && !is_impulse(e); }

Real place_on_line(const Expr& place) {
  if (place.has_infinity())
    fail(Fault::unable,
         "A place must be finite. Put a large number for inf, and see that a larger one changes nothing.");
  const Real value = place.has_symbols() ? NAN : to_real(place);
  if (!std::isfinite(value)) fail(Fault::bad_input, "A place must be a real number, not {}.", quote(place));
  constexpr Real kWidestScale = 1e100L;  // The squares of steps must fit in a double.
  if (value != 0 && (std::abs(value) > kWidestScale || std::abs(value) < 1 / kWidestScale))
    fail(Fault::too_large, "A place is 0, or from 1e-100 to 1e100 in size. Scale the variable.");
  return value;
}

FirstOrderSystem::FirstOrderSystem(const Expr& equations, const Exprs& functions) : t(functions[0][0]) {
  Exprs items;
  gather_equations(canonical(equations), items);
  const Expr given = list(items);
  const Exprs all = unknown_functions(given, functions);
  require_real_numbers(given, t);
  const auto varies = [this](const Expr& part) { return is_sought_function(part) && contains(part, t); };
  const auto count = std::ranges::count_if(items, [&](const Expr& item) { return any_part(item, varies); });
  if (count != std::ssize(all))
    fail(Fault::bad_input, "Give one differential equation for each of {}. The list has {}.", names_in(all), count);
  const Exprs spikes = parts_where(given, is_impulse);
  Substitution hidden;
  const Exprs symbols = mapped(spikes, [&hidden](const Expr& spike) { return hidden[spike] = fresh_symbol(); });
  const FunctionProblem problem(substitute(given, hidden), all, false);
  read_equations(problem, *this);
  take_out_impulses(*this, spikes, symbols);
  take_places_of_jumps(*this);
  read_conditions(problem, *this);
  for (const Expr& function : functions) {
    wanted.push_back(std::ranges::find(uses, function) - uses.begin());
    if (wanted.back() == size())
      fail(Fault::bad_input, "{} follows from the equations. Ask for some of {}.", quote(function), names_in(uses));
  }
}

bool FirstOrderSystem::is_linear() const {
  Exprs values;
  for (const StateAtPlace& each : tied) values.push_back(each.symbol);
  return unless_refused([&] { return as_linear_system(slopes, states) && as_linear_system(conditions, values); });
}

Real FirstOrderSystem::take_place(const Expr& place) {
  const Real value = place_on_line(place);
  const Expr& other = exact_places.try_emplace(value, place).first->second;
  if (other != place && to_real(canonical(place) - canonical(other)) != 0)
    fail(Fault::unable, "The places {} and {} are too close for hardware arithmetic. Shift {} to put one of them at 0.",
         quote(other), quote(place), quote(t));
  return value;
}

std::string FirstOrderSystem::name_of(size_t state) const { return uses[state].name(); }

std::string FirstOrderSystem::place_text(Real place, int digits) const {
  return fmt::format("{} = {:.{}g}", to_text(t), static_cast<double>(place), digits);
}

}  // namespace reckon::ode
