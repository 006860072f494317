// Chooses the method by the kind of problem, sifts its candidates, and writes the answer out.
#include "math/areas/solving/solve.h"

#include <algorithm>
#include "math/areas/solving/equation.h"
#include "math/areas/solving/needs.h"
#include "math/areas/solving/pell.h"
#include "math/areas/solving/sieve.h"
#include "math/areas/solving/solution_region.h"
#include "math/areas/solving/sought.h"
#include "math/areas/solving/zero_set.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/zero.h"
#include "math/language/instances.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr double kMostTried = 20'000;  // Whole numbers, at each of which ops may run.

// A remainder is taken to be of a whole number, unless the domain or a fraction says otherwise.
bool has_whole_remainders(const Problem& problem) {
  const auto is_fraction = [](const Expr& e) { return is_scalar(e) && !e.has_symbols() && !e.is_integer(); };
  return problem.is_over_integers() || !(problem.asks_real || any_part(list(problem.equations), is_fraction));
}

std::optional<SystemSolutions> residues_of(const Problem& problem) {
  if (problem.unknowns.size() != 1 || !has_whole_remainders(problem)) return std::nullopt;
  return solve_congruences(problem.equations, problem.unknowns[0]);
}

// The steps for real numbers would give solutions that are not whole.
void refuse_congruences(const Problem& problem, const Exprs& equations) {
  const auto is_remainder = [&problem](const Expr& e) { return e.is_call("mod") && problem.depends(e); };
  if (any_part(list(equations), is_remainder) && has_whole_remainders(problem)) {
    fail(Fault::unable,
         R"(Congruences are solved for a polynomial in one unknown. Otherwise bound it, with domain="integer".)");
  }
}

SystemSolutions solutions_of_one(const Problem& problem, const Expr& f) {
  const Expr& x = problem.unknowns[0];
  SystemSolutions found;
  if (problem.algebraic && (!must_be_real(problem, x) || symbols_except(f, x).empty())) {
    for (const Root& root : polynomial_roots(f, x, problem.scope)) found.solutions.push_back({{x, root.value}});
    const Exprs c = coefficients(numerator_and_denominator(f).first, x).value_or(Exprs());
    if (!c.empty()) found.divisors.push_back(c.back());
    return found;
  }
  const auto [low, high] = stated_bounds(problem.conditions, x);
  const ZeroSet set = zeros_of(f, x, {low, high}, problem.scope);
  found = {{}, set.complete, set.divisors, set.conditions, {}, true, !set.ranges.empty()};
  for (const RealZero& zero : set.zeros) found.add({{x, zero.value}}, call("and", zero.needs));
  return found;
}

// It leaves the equations that the candidates are not yet known to meet.
SystemSolutions candidates_of(const Problem& problem, Exprs& equations, Remarks& remarks) {
  const Scope& scope = problem.scope;
  const Exprs& unknowns = problem.unknowns;
  if (unknowns.size() > 1) {
    refuse_congruences(problem, equations);
    if (auto found = solve_pell(problem, remarks)) return *std::move(found);
    if (problem.is_over_integers()) return solve_in_integers(equations, unknowns, problem.conditions, scope);
    const bool only_real =
        std::ranges::all_of(unknowns, [&problem](const Expr& x) { return must_be_real(problem, x); });
    return solve_system(std::exchange(equations, {}), unknowns, scope, only_real);
  }
  if (const auto residues = residues_of(problem)) {
    equations.clear();
    return *residues;
  }
  std::ranges::stable_partition(equations, [](const Expr& e) { return !has_call(e, "mod"); });
  const auto first = std::ranges::find_if(
      equations, [&](const Expr& e) { return contains(e, unknowns[0]) && is_zero(e, scope) != Truth::yes; });
  if (first == equations.end()) return {{Substitution()}};
  const Expr f = *first;
  refuse_congruences(problem, {f});
  if (!f.has_infinity()) equations.erase(first);  // The steps of algebra do not hold for inf.
  return solutions_of_one(problem, f);
}

// Whole-number parameters get the names n1, n2, ... that the problem does not use.
Expr with_named_parameters(const Expr& value, const Expr& question, Candidate& answer) {
  Substitution names;
  int count = 0;
  for (const Expr& symbol : symbols_of(value)) {
    if (!has_count(symbol)) continue;
    do {
      names[symbol] = Expr::symbol(fmt::format("n{}", ++count), kInteger);
    } while (contains(question, names[symbol]));
    const bool limited = contains(list(answer.conditions), symbol);
    answer.remarks.note(
        fmt::format("{} is any whole number{}.", names[symbol].name(), limited ? " that meets the conditions" : ""));
  }
  answer.conditions = substitute(list(answer.conditions), names).args();
  return substitute(value, names);
}

Expr written_out(const Problem& problem, const std::vector<Substitution>& solutions, Candidate& answer) {
  const bool single = problem.unknowns.size() == 1;
  Exprs rows;
  std::set<Expr> seen;
  for (const Substitution& solution : solutions) {
    Exprs row;
    for (const Expr& x : problem.unknowns) {
      if (!solution.contains(x)) answer.remarks.note(fmt::format("{} is free where it equals itself.", x.name()));
      row.push_back(equation(x, solution.contains(x) ? solution.at(x) : x));
    }
    if (seen.insert(list(row)).second) rows.push_back(single ? row[0] : list(row));
  }
  if (single) return list(rows);
  std::ranges::stable_sort(rows, [](const Expr& p, const Expr& q) {
    return std::ranges::lexicographical_compare(p.args(), q.args(),
                                                [](const Expr& u, const Expr& v) { return comes_before(u[1], v[1]); });
  });
  return list(rows);
}

// That the answer, and each step to it, divides by nothing that is 0.
void add_generic_conditions(const Solve& q, const Problem& problem, Exprs divisors, Candidate& answer) {
  std::erase_if(divisors, [](const Expr& e) {
    return !e.has_symbols() || any_part(e, [](const Expr& s) { return s.is(Kind::symbol) && s.name()[0] == '~'; });
  });
  Exprs shown = mapped(divisors, [](const Expr& e) { return 1 / e; });
  shown.push_back(answer.value);
  for (const Expr& condition : nonzero_conditions(list(shown), q.equations, problem.unknowns, problem.scope)) {
    const Expr open = plainer(condition, problem.scope.assuming(answer.conditions));
    if (open == boolean(true)) continue;
    if (open == boolean(false)) fail(Fault::unable, "The general solution needs {}, which fails.", quote(condition));
    for (const Expr& assumed : problem.scope.assumptions) {
      if (!assumed.is_call("=") || !polynomial_gcd(assumed[0] - assumed[1], condition[0] - condition[1]).has_symbols())
        continue;
      fail(Fault::unable, "The general solution needs {}, and {} is assumed. Put that into the equations.",
           quote(condition), quote(assumed));
    }
    answer.conditions.push_back(condition);
  }
  answer.conditions = fewest_conditions(answer.conditions, problem.scope);
}

// log(x, a) = 2 needs a > 0 and a != 1, which x = a^2 no longer shows. A rational input shows its own divisors.
void add_needs_of_input(const Solve& q, Candidate& answer) {
  const Problem& problem = q.problem();
  if (problem.algebraic || contains(q.equations, imaginary_unit())) return;
  Exprs needs = q.given.hypotheses.with({Role::real});
  const std::set<Expr> shown = denominator_factors(answer.value);
  for (const Expr& divisor : denominator_factors(list(mapped(q.denominators(), [](const Expr& e) { return 1 / e; })))) {
    if (!shown.contains(divisor)) needs.push_back(nonzero(divisor));
  }
  const size_t before = answer.conditions.size();
  for (const Expr& need : needs) {
    if (!problem.depends(need))
      std::ranges::copy(needs_in(plainer(need, problem.scope.assuming(answer.conditions))),
                        std::back_inserter(answer.conditions));
  }
  if (answer.conditions.size() > before) answer.conditions = fewest_conditions(answer.conditions, problem.scope);
}

void add_notes(const Solve& q, Candidate& answer) {
  const Problem& problem = q.problem();
  if (answer.value.has_decimals()) answer.remarks.note("A root with no closed form in reach is given as a decimal.");
  if (answer.complete == false)
    answer.remarks.note("The search was not exhaustive, so other solutions may exist. Bounds may settle it.");
  if (!problem.is_over_integers() && is_congruence(problem))
    return answer.remarks.note("The unknown was taken to be a whole number.");
  note_numbers_sought(problem, answer);
}

}  // namespace

bool is_congruence(const Problem& problem) { return residues_of(problem).has_value(); }

std::optional<std::pair<Integer, Integer>> range_for_trial(const Problem& problem) {
  if (!problem.is_over_integers() || problem.algebraic || problem.unknowns.size() != 1) return std::nullopt;
  const auto [low, high] = stated_bounds(problem.conditions, problem.unknowns[0]);
  if (!(to_double(high - low) < kMostTried) || symbols_of(list(problem.constraints())) != problem.unknowns)
    return std::nullopt;
  const Expr least = round_constants(call("floor", {low}));
  const Expr most = round_constants(call("ceil", {high}));
  if (!least.is_integer() || !most.is_integer()) return std::nullopt;
  return std::pair(least.integer(), most.integer());
}

std::optional<Candidate> solve_by_trial(const Solve& q) {
  const Problem& problem = q.problem();
  const auto range = range_for_trial(problem);
  if (!range) return std::nullopt;
  const Expr& x = problem.unknowns[0];
  const Expr wanted = call("and", problem.constraints());
  Exprs rows;
  for (Integer k = range->first; k <= range->second; ++k) {
    if (holds_exactly(call("and", problem.conditions), {{x, k}}, q.scope) == Truth::no) continue;
    const Truth truth = truth_at(wanted, {{x, k}}, q, q.scope);
    if (truth == Truth::unknown) return std::nullopt;
    if (truth == Truth::yes) rows.push_back(equation(x, k));
  }
  Candidate answer(list(rows));
  answer.complete = true;
  note_numbers_sought(problem, answer);
  return answer;
}

Scope scope_of_parameters(const Solve& q) {
  const Problem& problem = q.problem();
  Exprs given = problem.algebraic ? q.given.hypotheses.with({Role::defined})
                                  : q.given.hypotheses.with({Role::defined, Role::real});
  std::erase_if(given, [&problem](const Expr& c) { return problem.depends(c); });
  return problem.scope.assuming(given);
}

std::optional<Candidate> solve_by_candidates(const Solve& q) {
  Problem problem = q.problem();
  problem.scope = scope_of_parameters(q);
  const bool single = problem.unknowns.size() == 1;
  const auto always_holds = [&problem](const Expr& e) { return is_zero(e, problem.scope) == Truth::yes; };
  if (single ? std::ranges::all_of(problem.equations, always_holds)
             : problem.equations.empty() && !problem.is_over_integers())
    return solve_as_region(problem);
  if (!problem.depends(q.argument("equations").written.value_or(0)) && !problem.depends(q.equations)) {
    fail(Fault::bad_input, "The equations do not mention {}. Note that xy is one symbol; write x*y for a product.",
         quote(list(q.unknowns)));
  }
  Exprs unmet = problem.equations;
  Candidate answer(0);
  SystemSolutions found = candidates_of(problem, unmet, answer.remarks);
  const bool has_parameters = symbols_of(list(problem.equations)).size() > problem.unknowns.size();
  if (found.on_ranges) {
    // With parameters the places may have no order, and the isolated solutions are then all that can be said.
    const auto as_region = [&problem] { return std::optional(solve_as_region(problem)); };
    if (auto region = has_parameters && !found.solutions.empty() ? unless_refused(as_region) : as_region())
      return region;
    found.complete = false;
  }
  sift(problem, unmet, found, answer);
  if (single && std::ranges::any_of(found.solutions, &Substitution::empty)) return solve_as_region(problem);
  if (found.solutions.empty() && !found.complete) {
    fail(Fault::unable, "No solution was found, but some may exist. {}",
         has_parameters ? "Give the parameters values with 'vars'."
         : single       ? "Bound the unknown, or use nsolve."
                        : "Bound the unknowns, or take one at a time.");
  }
  answer.value = with_named_parameters(written_out(problem, found.solutions, answer), q.equations, answer);
  answer.complete = found.complete;
  add_generic_conditions(q, problem, found.divisors, answer);
  add_needs_of_input(q, answer);
  add_notes(q, answer);
  return answer;
}

}  // namespace reckon
