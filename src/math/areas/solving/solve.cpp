// Finds candidates by steps that lose no solution, then drops those that fail. A candidate that fails only at samples
// of the parameters may hold elsewhere, so dropping it costs the claim that the list is complete.
#include "math/areas/solving/solve.h"

#include <algorithm>
#include <cmath>
#include "math/areas/solving/equation.h"
#include "math/areas/solving/families.h"
#include "math/areas/solving/inequality.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/instances.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr double kMostTried = 20'000;  // Whole numbers, at each of which ops may run.
constexpr long kBitsToSeeReal = 300;   // A value with no imaginary part so far is kept.
constexpr std::string_view kProviso = " only ";

bool is_period_count(const Expr& e) { return e.is(Kind::symbol) && e.name().starts_with("~n"); }

// Drops the candidates that are spurious or outside the domain. What it cannot settle is passed on to the reader.
class Sieve {
 public:
  Sieve(const Problem& problem, SystemSolutions& found, Candidate& answer)
      : problem_(problem), scope_(problem.scope), found_(found), answer_(answer) {}

  void run() {
    is_alone_ = found_.solutions.size() == 1;
    for (const Substitution& candidate : std::exchange(found_.solutions, {})) {
      const bool is_family = problem_.unknowns.size() == 1 && candidate.size() == 1 &&
                             symbols_of(candidate.begin()->second) == Exprs{period_count()};
      if (is_family && symbols_of(list(problem_.constraints())).size() == 1) {
        keep_members(candidate.begin()->second);
      } else if (is_admissible(candidate)) {
        found_.solutions.push_back(candidate);
      }
    }
  }

 private:
  // A family with conditions gets a count of its own.
  void keep_members(const Expr& family) {
    const Expr& x = problem_.unknowns[0];
    Exprs constraints = problem_.constraints();
    // A rational multiple of pi is whole only if it is 0.
    if (problem_.is_over_integers())
      constraints.push_back(equation(is_rational_in_symbols(expand(family / pi())) ? x : sin(pi() * x), 0));
    for (const auto& [value, conditions] : members_that_meet(family, constraints, x, scope_)) {
      const Expr own = Expr::symbol(fmt::format("~n{}", answer_.conditions.size()), kInteger);
      found_.solutions.push_back({{x, conditions.empty() ? value : substitute(value, period_count(), own)}});
      for (const Expr& each : conditions) answer_.conditions.push_back(substitute(each, period_count(), own));
    }
  }

  bool is_admissible(const Substitution& solution) {
    provisos_.clear();
    const auto keeps_from_zero = [&](const Expr& below) {
      return unless_refused([&] { return is_zero(substitute(below, solution), scope_) != Truth::yes; });
    };
    const bool passes =
        std::ranges::all_of(solution, [this](const auto& entry) { return is_in_domain(entry.first, entry.second); }) &&
        std::ranges::all_of(problem_.equations, [&](const Expr& e) { return meets_equation(e, solution); }) &&
        (problem_.algebraic || stays_real(list(problem_.equations), solution)) &&
        std::ranges::all_of(problem_.denominators, keeps_from_zero) && meets_conditions(solution);
    for (const std::string& proviso : provisos_) {
      if (passes) answer_.remarks.note(proviso);
    }
    return passes;
  }

  bool is_in_domain(const Expr& x, const Expr& value) {
    if (!problem_.real.contains(x)) return true;
    if (!value.has_symbols()) {
      return problem_.whole.contains(x) ? value.is_integer()
                                        : accurately([&value] { return enclose(value); }, kBitsToSeeReal).may_be_real();
    }
    if (contains(value, imaginary_unit()) && !is_often_real(value, scope_)) {
      const std::optional<Expr> imaginary = imaginary_part_of(value);
      if (imaginary) found_.divisors.push_back(*imaginary);
      found_.complete = found_.complete && imaginary;
      return false;
    }
    if (!value.known(kReal)) provisos_.emplace_back("Each solution counts only for parameters that make it real.");
    if (problem_.whole.contains(x) && !value.known(kInteger))
      provisos_.emplace_back("Each solution counts only for parameters that make it a whole number.");
    return true;
  }

  bool meets_equation(const Expr& e, const Substitution& solution) {
    // A single polynomial's root_of is a root by construction, and there may be thousands.
    const bool is_own_root = problem_.algebraic && problem_.equations.size() == 1 && solution.size() == 1 &&
                             solution.begin()->second.is_call("root_of");
    if (is_own_root) return true;
    if (vanishes_at(e, solution, scope_) == Truth::no) {
      found_.complete = fails_in_general(e, solution, scope_, found_.divisors) && found_.complete;
      return false;
    }
    const Expr residue = unless_refused([&] { return std::optional(substitute(e, solution)); }).value_or(0);
    if (!problem_.algebraic && residue.has_symbols() && fails_somewhere(residue, scope_)) {
      const Expr& value = solution.begin()->second;
      provisos_.push_back(any_part(residue, is_period_count)
                              ? "A member of a family counts only if it meets the equations."
                              : fmt::format("{} is a solution only where {} = 0.", quote(value), quote(residue)));
    }
    return true;
  }

  bool meets_conditions(const Substitution& solution) {
    Exprs on_counts;
    for (const Expr& condition : problem_.conditions) {
      const Truth truth = holds_exactly(condition, solution, scope_);
      if (truth == Truth::no) return false;
      if (truth == Truth::yes) continue;
      const Expr instance = substitute(condition, solution);
      if (is_alone_ && instance.has_symbols() && std::ranges::all_of(symbols_of(instance), is_period_count)) {
        on_counts.push_back(instance);
      } else {
        provisos_.push_back(fmt::format("A solution counts only where {} holds for it.", quote(condition)));
      }
    }
    std::ranges::copy(on_counts, std::back_inserter(answer_.conditions));
    return true;
  }

  const Problem& problem_;
  const Scope& scope_;
  SystemSolutions& found_;
  Candidate& answer_;
  bool is_alone_ = false;  // The conditions of the reply are for all its solutions at once.
  std::vector<std::string> provisos_;
};

// The real root of x^n = a, for odd n, is not the principal one where a is negative.
std::optional<Expr> odd_real_root(const Exprs& c) {
  const auto degree = static_cast<long>(c.size()) - 1;
  if (degree < 3 || degree % 2 == 0 || std::count(c.begin() + 1, c.end(), Expr(0)) != degree - 1) return std::nullopt;
  const Expr a = cancel(-c[0] / c.back());
  if (!a.has_symbols() || !a.known(kReal) || a.known(kNonnegative)) return std::nullopt;
  return degree == 3 ? call("cbrt", {a}) : call("sign", {a}) * pow(abs(a), rational(1, degree));
}

SystemSolutions system_candidates(const Problem& problem) {
  const Scope& scope = problem.scope;
  if (problem.is_over_integers())
    return solve_in_integers(problem.equations, problem.unknowns, problem.conditions, scope);
  const SystemSolutions found = solve_system(problem.equations, problem.unknowns, scope);
  return problem.real.size() == problem.unknowns.size() ? real_members(found, problem.unknowns, scope) : found;
}

// A remainder is taken to be of a whole number, unless the domain or a fraction says otherwise.
std::optional<SystemSolutions> residues_of(const Problem& problem) {
  const auto is_fraction = [](const Expr& e) { return is_scalar(e) && !e.has_symbols() && !e.is_integer(); };
  const bool is_continuous = problem.asks_real || any_part(list(problem.equations), is_fraction);
  if (problem.unknowns.size() != 1 || (is_continuous && !problem.is_over_integers())) return std::nullopt;
  return solve_congruences(problem.equations, problem.unknowns[0]);
}

SystemSolutions candidates_of(const Problem& problem) {
  const Scope& scope = problem.scope;
  const Exprs& unknowns = problem.unknowns;
  if (unknowns.size() > 1) return system_candidates(problem);
  const Expr& x = unknowns[0];
  if (const auto residues = residues_of(problem)) return *residues;
  const auto first = std::ranges::find_if(
      problem.equations, [&x, &scope](const Expr& e) { return contains(e, x) && is_zero(e, scope) != Truth::yes; });
  if (first == problem.equations.end()) return {{Substitution()}};
  SystemSolutions found;
  if (problem.algebraic) {
    for (const Root& root : polynomial_roots(*first, x, scope)) found.solutions.push_back({{x, root.value}});
    const Exprs c = coefficients(numerator_and_denominator(*first).first, x).value_or(Exprs());
    if (!c.empty()) found.divisors.push_back(c.back());
    if (problem.real.empty()) return found;
    if (const auto root = odd_real_root(c)) found.solutions = {{{x, *root}}};
    return real_members(found, unknowns, scope);
  }
  const auto [low, high] = stated_bounds(problem.conditions, x);
  const Solutions zeros = real_zeros(*first, x, low, high, scope);
  if (!zeros.complete && zeros.values.empty() && !symbols_except(*first, x).empty()) {
    fail(Fault::unable, "No exact method applies. Give the parameters values with 'vars'.");
  }
  for (const Expr& value : zeros.values) found.solutions.push_back({{x, value}});
  // x^n has values at negative x too, when n is whole.
  const bool may_be_whole_power = !low.known(kNonnegative) && any_part(*first, [&x](const Expr& e) {
    return e.is(Kind::pow) && contains(e[0], x) && !e[0].known(kNonnegative) && e[1].has_symbols() &&
           !contains(e[1], x);
  });
  found.complete = zeros.complete && !may_be_whole_power;
  found.divisors = zeros.divisors;
  return found;
}

// Whole-number parameters get the names n1, n2, ... that the problem does not use.
Expr with_named_parameters(const Expr& value, const Expr& question, Candidate& answer) {
  Substitution names;
  int count = 0;
  for (const Expr& symbol : symbols_of(value)) {
    if (!is_period_count(symbol)) continue;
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

Candidate solve_inequalities(const Problem& problem) {
  const Scope& scope = problem.scope;
  if (problem.unknowns.size() != 1) fail(Fault::unable, "Inequalities alone are solved for one unknown at a time.");
  const bool is_restricted = !problem.conditions.empty() || !problem.denominators.empty();
  if (problem.asks_complex && problem.real.empty() && is_restricted)
    fail(Fault::unable, R"(A condition is solved over the real numbers only. Use domain="real".)");
  const Region region =
      solve_condition(call("and", problem.conditions), problem.unknowns[0], scope, problem.denominators);
  Candidate answer(region.condition);
  answer.complete = region.complete;
  if (region.condition == boolean(true))
    answer.remarks.note(problem.is_over_integers() ? "It always holds." : "It holds for every real value.");
  if (region.condition == boolean(false)) answer.remarks.note("It holds for no real value.");
  const bool is_ordered =
      std::ranges::any_of(problem.conditions, [](const Expr& c) { return c.is_among("< <= > >="); });
  if (problem.real.empty() && !is_ordered && region.condition.has_symbols())
    answer.remarks.note("The unknown was taken to be real.");
  if (problem.is_over_integers()) answer.remarks.note("The solutions are the whole numbers in this set.");
  return answer;
}

// By steps or kinks, or as an identity that needs a branch: log(x^2) = 2*log(x).
bool may_hold_on_intervals(const Problem& problem) {
  const Scope& scope = problem.scope;
  const Expr& f = problem.equations[0];
  const Expr& x = problem.unknowns[0];
  if (has_call(list(problem.equations), "abs sign floor ceil mod heaviside min max piecewise")) return true;
  return symbols_of(f).size() == 1 && std::ranges::any_of(spread_over_line({f}, x, {}, scope), [&](const Expr& place) {
           return vanishes_at(f, {{x, place}}, scope) == Truth::yes;
         });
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
void add_generic_conditions(const Solve& q, const SystemSolutions& found, Candidate& answer) {
  const Problem& problem = q.problem();
  Exprs divisors = found.divisors;
  for (const Substitution& solution : found.solutions) {
    for (const Expr& below : problem.denominators) divisors.push_back(substitute(below, solution));
  }
  std::erase_if(divisors, [](const Expr& e) {
    return !e.has_symbols() || any_part(e, [](const Expr& s) { return s.is(Kind::symbol) && s.name()[0] == '~'; });
  });
  Exprs shown = mapped(divisors, [](const Expr& e) { return 1 / e; });
  shown.push_back(answer.value);
  for (const Expr& condition : nonzero_conditions(list(shown), q.equations, problem.unknowns, problem.scope)) {
    if (is_always_met(condition)) continue;
    for (const Expr& assumed : problem.scope.assumptions) {
      if (!assumed.is_call("=") || !polynomial_gcd(assumed[0] - assumed[1], condition[0] - condition[1]).has_symbols())
        continue;
      fail(Fault::unable, "The general solution needs {}, and {} is assumed. Put that into the equations.",
           quote(condition), quote(assumed));
    }
    answer.conditions.push_back(condition);
  }
}

void add_notes(const Solve& q, Candidate& answer) {
  const Problem& problem = q.problem();
  if (answer.value.has_decimals()) answer.remarks.note("A root with no closed form in reach is given as a decimal.");
  if (answer.complete == false)
    answer.remarks.note("The search was not exhaustive, so other solutions may exist. Bounds may settle it.");
  if (!problem.algebraic && contains(q.equations, imaginary_unit()))
    answer.remarks.note("The unknowns were taken to be real. For complex ones, put z = x + i*y.");
  if (!problem.is_over_integers() && is_congruence(problem))
    answer.remarks.note("The unknown was taken to be a whole number.");
}

// That the bounds of a sum are whole and in order is what the sum means.
bool keeps_count_of_terms(const Solve& q, const Expr& condition) {
  const auto folds = [](const Expr& e) { return (e.is_named("sum") || e.is_named("product")) && e.size() == 4; };
  Exprs bounds;
  for (const Expr& fold : parts_where(q.argument("equations").written.value_or(0), folds))
    bounds.insert(bounds.end(), {fold[2], fold[3]});
  return !condition.is_call("!=") &&
         std::ranges::all_of(symbols_of(condition), [&bounds](const Expr& n) { return contains(list(bounds), n); });
}

// The equations are asked again where an inner result does not hold. Nothing is lost on a range where they have no
// value, as beyond a radius of convergence, or at a single point where they fail.
bool loses_nothing_by(const Solve& q, const Expr& condition) {
  const Expr& x = q.problem().unknowns[0];
  if (keeps_count_of_terms(q, condition)) return true;
  if (symbols_of(condition) != Exprs{x}) return false;
  const auto is_no_solution = [&](const Expr& place) {
    try {
      const Expr again = q.judge(q.argument("equations").written.value_or(0), {{x, place}}).value;
      const Exprs parts = mapped(again.is_list() ? again.args() : Exprs{again},
                                 [](const Expr& e) { return is_scalar(e) ? equation(e, 0) : e; });
      return again.has_infinity() || (condition.is_call("!=") && std::ranges::all_of(parts, is_condition) &&
                                      holds_exactly(call("and", parts), {}, q.scope) == Truth::no);
    } catch (const Failure& failure) {
      if (!is_refusal(failure)) throw;
      return failure.fault() == Fault::undefined;
    }
  };
  return unless_refused([&] {
    const Region outside = solve_condition(call("not", {condition}), x, q.problem().scope);
    return outside.complete && std::ranges::all_of(outside.inside, is_no_solution);
  });
}

}  // namespace

std::optional<Candidate> within_inner_conditions(const Solve& q, std::optional<Candidate> answer) {
  for (const Expr& condition : q.given.hypotheses.with({Role::stated})) {
    if (!answer || !q.problem().depends(condition) || loses_nothing_by(q, condition)) continue;
    answer->complete = false;
    answer->remarks.note(
        fmt::format("The inner result needs {}. Other values may be solutions too.", quote(condition)));
  }
  return answer;
}

bool is_always_met(const Expr& exclusion) {
  return exclusion[0].known(kInteger) && exclusion[1].is_number() && !exclusion[1].is_integer();
}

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
  return answer;
}

std::optional<Candidate> solve_by_candidates(const Solve& q) {
  const Problem& problem = q.problem();
  const bool single = problem.unknowns.size() == 1;
  const auto always_holds = [&problem](const Expr& e) { return is_zero(e, problem.scope) == Truth::yes; };
  if (problem.equations.empty() || (single && std::ranges::all_of(problem.equations, always_holds)))
    return solve_inequalities(problem);
  if (!problem.depends(q.argument("equations").written.value_or(0)) && !problem.depends(q.equations)) {
    fail(Fault::bad_input, "The equations do not mention {}. Note that xy is one symbol; write x*y for a product.",
         quote(list(q.unknowns)));
  }
  SystemSolutions found = candidates_of(problem);
  if (single && !found.complete && may_hold_on_intervals(problem)) {
    Problem as_set = problem;
    for (const Expr& e : problem.equations) as_set.conditions.push_back(equation(e, 0));
    const bool has_parameters = symbols_of(list(problem.equations)).size() > 1;
    const auto find_set = [&as_set] { return std::optional(solve_inequalities(as_set)); };
    // With parameters the places may have no order, and the list of solutions is then all that can be said.
    std::optional<Candidate> set = has_parameters && !found.solutions.empty() ? unless_refused(find_set) : find_set();
    if (set && has_call(set->value, "< <= > >=")) return set;
  }
  // With unknowns to spare, a candidate that fails in general may still hold at single points.
  const bool to_spare = problem.equations.size() < problem.unknowns.size() && !found.solutions.empty();
  Candidate answer(0);
  Sieve(problem, found, answer).run();
  if (single && std::ranges::any_of(found.solutions, &Substitution::empty)) return solve_inequalities(problem);
  if (found.solutions.empty() && !problem.algebraic && !single && (to_spare || !found.complete))
    fail(Fault::unable, "No solution was found, but some may exist. Try one unknown at a time.");
  answer.value = with_named_parameters(written_out(problem, found.solutions, answer), q.equations, answer);
  answer.complete = found.complete;
  add_generic_conditions(q, found, answer);
  add_notes(q, answer);
  return answer;
}

bool has_provisos(const Candidate& answer) {
  return std::ranges::any_of(answer.remarks.notes,
                             [](const std::string& note) { return note.find(kProviso) != std::string::npos; });
}

}  // namespace reckon
