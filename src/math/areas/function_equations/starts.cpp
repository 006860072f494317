// What the starting values say of a problem. By the theorem of Picard and Lindelof, an equation that gives its highest
// derivative as a function which is Lipschitz in the lower ones has just one solution next to a full set of them.
#include "math/areas/function_equations/problem.h"
#include "math/areas/sums/premises.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/kernel/signs.h"
#include "math/kernel/sums.h"
#include "math/methods/conditions.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// As conditions on a symbol of the same name with no facts of its own.
Exprs assumed_of_variable(const Expr& x, const Scope& scope) {
  const Expr plain = Expr::symbol(x.name());
  Exprs assumed = scope.assumptions;
  std::erase_if(assumed, [&x](const Expr& c) { return !is_relation(c) || !contains(c, x); });
  if (x.known(kNonnegative)) assumed.push_back(relation(x.known(kNonzero) ? ">" : ">=", plain, 0));
  if (x.known(kNonpositive)) assumed.push_back(relation(x.known(kNonzero) ? "<" : "<=", plain, 0));
  return assumed;
}

// The equations were simplified under what is assumed of the variable, which may have changed nothing.
bool rests_on_assumptions(const FunctionProblem& problem, const Question& q) {
  const Argument& equations = q.argument("equations");
  const auto is_op = [&problem](const Expr& e) {
    return e.is(Kind::call) && e.head() == Head() && problem.uses_in(e).empty();
  };
  if (!equations.written || any_part(*equations.written, is_op)) return true;
  return !unless_refused([&] {
    return q.judge(*equations.written, {{problem.x, Expr::symbol(problem.x.name(), kInteger)}}).value ==
           equations.value;
  });
}

[[noreturn]] void refuse_start(const Expr& x, const Expr& place) {
  fail(Fault::bad_input, "{0} = {1} is outside what 'assume' says of {0}. Change one of them.", quote(x), quote(place));
}

bool is_nonzero_at(const Expr& e, const Substitution& state, const Scope& scope) {
  return unless_refused([&] { return (proved_facts(substitute(e, state), scope) & kNonzero) != 0; });
}

// Each part is smooth next to the state, or is one of abs, min and max, or has only a step in x.
bool is_lipschitz_at(const Expr& f, const Expr& x, const Substitution& state, const Scope& scope) {
  Exprs parts;
  Substitution values = state;
  Exprs variables;
  for (const auto& entry : state) variables.push_back(entry.first);
  const Expr smooth = rewrite_up(f, [&](const Expr& e) {
    const auto holds_state = [&](const Expr& v) { return v != x && contains(e, v); };
    const bool is_step_in_x =
        e.is_among("sign heaviside floor ceil mod") && std::ranges::none_of(variables, holds_state);
    if (!e.is_among("abs min max") && !is_step_in_x) return e;
    std::ranges::copy(e.args(), std::back_inserter(parts));
    const Expr name = fresh_symbol();
    const Expr value = substitute(e, values);
    values[name] = value;
    variables.push_back(name);
    return name;
  });
  parts.push_back(smooth);
  return std::ranges::all_of(variables, [&](const Expr& v) {
    return std::ranges::all_of(critical_parts(list(parts), v),
                               [&](const Expr& part) { return is_nonzero_at(part, values, scope); });
  });
}

}  // namespace

void require_allowed_start(const FunctionProblem& problem, const Question& q) {
  const Expr& x = problem.x;
  const Expr first = problem.first_index() - problem.shift;  // At which the equation is used, as it was written.
  for (const Expr& place : !problem.stepwise ? problem.places() : problem.start() ? Exprs{first} : Exprs()) {
    for (const Expr& assumed : assumed_of_variable(x, q.scope)) {
      const auto there = unless_refused([&] { return std::optional(substitute(assumed, x, place)); });
      if (!there || decide(*there) != false) continue;
      // A solution reaches the edge of its interval by continuity, and a sequence does not.
      const bool is_edge = substitute(assumed[0] - assumed[1], x, place) == 0;
      if (!is_edge || (problem.stepwise && rests_on_assumptions(problem, q))) refuse_start(x, place);
    }
  }
  for (const Expr& needed : q.given.hypotheses.with({Role::stated, Role::tacit})) {
    if (!contains(needed, x)) continue;
    const auto fails_at = [&](const Expr& place) { return holds_exactly(needed, {{x, place}}, q.scope) != Truth::yes; };
    const auto holds_from_first = [&] {
      const Expr steps = fresh_symbol(kInteger | kNonnegative);
      return Premises({0, steps, 0, steps}, q.scope).imply(substitute(needed, x, first + steps));
    };
    const bool is_met = problem.stepwise ? holds_from_first()
                                         : !needed.is_call("=") && std::ranges::none_of(problem.places(), fails_at);
    if (!is_met)
      fail(Fault::unable, "An inner result holds only for {}. Change the start, or take the ops one at a time.",
           quote(needed));
  }
}

Substitution starting_state(const FunctionProblem& problem, const FunctionEquation& equation) {
  if (problem.places().size() != 1) return {};
  Substitution state = {{problem.x, problem.first_index()}};
  for (const Expr& condition : problem.conditions) {
    const Exprs uses = problem.uses_in(condition);
    const Expr value = fresh_symbol();
    const auto line = uses.size() == 1 ? slope_and_offset(substitute(condition, uses[0], value), value) : std::nullopt;
    const auto which = static_cast<size_t>(primes_of(uses[0]));
    if (line && line->first.known(kNonzero) && which < equation.order())
      state.emplace(equation.y[which], -line->second / line->first);
  }
  return state;
}

FunctionEquation on_starting_branch(const FunctionProblem& problem, FunctionEquation equation, const Scope& scope) {
  const Substitution state = starting_state(problem, equation);
  if (state.empty()) return equation;
  const auto holds_unknown = [&equation](const Expr& e) {
    return std::ranges::any_of(equation.y, [&e](const Expr& y) { return contains(e, y); });
  };
  equation.f = rewrite_up(equation.f, [&](const Expr& e) {
    const int sign =
        e.is_among("abs sign") && holds_unknown(e) ? sign_of(substitute(e[0], state), scope).value_or(0) : 0;
    return sign == 0 ? e : sign * (e.is_call("abs") ? e[0] : 1);
  });
  for (const Expr& y : equation.y) equation.f = smooth_around(equation.f, y, state);
  return equation;
}

bool has_one_solution(const FunctionProblem& problem, const Exprs& divisors, const Scope& scope) {
  const FunctionEquation equation = problem.single();
  const Substitution state = starting_state(problem, equation);
  const auto line = slope_and_offset(equation.f, equation.y.back());
  if (state.size() != equation.order() + 1 || !line) return false;
  Substitution symbols;
  for (const Expr& use : problem.uses_in(problem.equations[0])) symbols[use] = equation.y[problem.index_of(use)];
  const auto is_safe = [&](const Expr& divisor) {
    return !contains(divisor, problem.x) || is_nonzero_at(substitute(divisor, symbols), state, scope);
  };
  return is_nonzero_at(line->first, state, scope) && std::ranges::all_of(divisors, is_safe) && unless_refused([&] {
           return is_lipschitz_at(list({line->first, line->second}), problem.x, state, scope);
         });
}

Reach reach_of_recurrence(const FunctionProblem& problem, const Exprs& divisors, const Scope& scope) {
  const FunctionEquation equation = problem.single();
  const Expr& n = problem.x;
  const auto line = slope_and_offset(equation.f, equation.y.back());
  if (!line) return {std::nullopt, false};
  Exprs reciprocals = {1 / line->first, equation.f};
  for (const Expr& divisor : divisors) reciprocals.push_back(1 / substitute(divisor, n, n - problem.shift));
  const Expr steps = fresh_symbol(kInteger | kNonnegative);
  const Premises premises({0, steps, 0, steps}, scope);
  Reach reach;
  for (const Expr& factor : denominator_factors(list(reciprocals))) {
    if (!contains(factor, n) || factor.is_among("gamma factorial") ||
        premises.imply(relation("!=", substitute(factor, n, problem.first_index() + steps), 0)))
      continue;
    const std::optional<Exprs> c = coefficients(factor, n);
    // An irreducible polynomial of a higher degree has no rational root.
    if (c && c->size() > 2 && std::ranges::all_of(*c, &Expr::is_number)) continue;
    const Expr root = c && c->size() == 2 ? -(*c)[0] / (*c)[1] : n;
    if (root.is_integer()) {
      reach.gap = call("min", {root, reach.gap.value_or(root)});
    } else if (!denominator_factors(equation.f).contains(factor)) {
      reach.is_known = false;
    }
  }
  return reach;
}

}  // namespace reckon
