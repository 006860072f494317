// The interval on which a formula solves a differential equation. Between the critical points of what is left of the
// equation, that is analytic, so it is 0 throughout such a stretch or almost nowhere on it. The interval runs from the
// start to the first stretch on which it is not, or to the first jump of the solution or of a lower derivative.
#include "math/areas/function_equations/problem.h"

#include "math/areas/antiderivatives/jumps.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"
#include "math/term/facts.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kPeriodicWindow = 32;  // To each side of the start, where the critical points never end.

struct Walk {
  Expr residues;
  Expr state;  // Empty if the solution has no jump.
  Expr x;
  Scope scope;

  // The formula was derived for the stretches next to the start. Past a kink or a branch point, agreeing
  // digits show nothing.
  bool holds_between(const Expr& a, const Expr& b, int side, bool is_derived) const {
    const auto inside = [side](const Expr& from, const Expr& to) {
      return side > 0 ? point_between(from, to) : point_between(to, from);
    };
    const Expr middle = inside(a, b);
    return std::ranges::all_of(residues.args(), [&](const Expr& residue) {
      return std::ranges::all_of(Exprs{middle, inside(a, middle), (2 * a + 5 * middle) / 7}, [&](const Expr& place) {
        const Truth zero = is_zero(substitute(residue, x, place), scope);
        if (zero != Truth::unknown || (!is_derived && may_change_branch(residue, x))) return zero == Truth::yes;
        return agree([&] { return std::pair(enclose(residue, {{x, enclose(place)}}), Ball(0)); }) == Truth::yes;
      });
    });
  }

  // As the stretch from a to b comes to one of its ends.
  Expr state_at(const Expr& end, const Expr& a, const Expr& b, int side) const {
    return substitute(smooth_around(state, x, {{x, side > 0 ? point_between(a, b) : point_between(b, a)}}), x, end);
  }

  // The ends of the stretches are in the order in which they are met.
  Expr reach(const Expr& start, const Exprs& ends, int side) const {
    Expr from = start;
    std::optional<Expr> arrived = unless_refused([&] { return std::optional(substitute(state, x, start)); });
    for (const Expr& to : ends) {
      const bool goes_on = arrived && unless_refused([&] {
                             return check_same(*arrived, state_at(from, from, to, side), "", scope).is_exact &&
                                    holds_between(from, to, side, from == start);
                           });
      if (!goes_on) break;
      if (!is_infinite(to)) arrived = unless_refused([&] { return std::optional(state_at(to, from, to, side)); });
      from = to;
    }
    return from;
  }
};

}  // namespace

bool may_change_branch(const Expr& e, const Expr& x) {
  return any_part(e, [&x](const Expr& part) {
    return has_branches(part) && contains(part, x) && !part.is_among("besselj bessely besseli besselk");
  });
}

bool may_cross_cut(const Expr& e) {
  return any_part(e, [](const Expr& part) {
    const bool has_cut = part.is_call("log") || (part.is(Kind::pow) && !part[1].is_integer());
    return has_cut && part[0].has_symbols() && contains(part[0], imaginary_unit());
  });
}

std::optional<Check> check_by_stretches(const FunctionProblem& problem, const Exprs& residues, const Exprs& state,
                                        const Scope& scope) {
  const Expr& x = problem.x;
  const Expr start = problem.start().value_or(rational(1, 2));
  // At its jump acot has a value, which would hide the jump.
  const auto is_acot = [](const Function& function) { return function.name == "acot"; };
  const Walk walk{list(residues), by_definitions(list(state), is_acot), x, scope};
  if (!symbols_except(list({walk.residues, list(problem.places())}), x).empty() || !start.known(kReal) ||
      may_cross_cut(list({walk.residues, walk.state})) || has_call(walk.state, "atan2 arg"))
    return std::nullopt;
  const Expr hinges = list({walk.residues, stepping_parts(walk.state, x)});
  const auto [least, most] = stated_bounds(scope.assumptions, x);
  for (const Expr& width : {infinity(), Expr(kPeriodicWindow)}) {
    const Expr low = call("max", {least, start - width});
    const Expr high = call("min", {most, start + width});
    const auto places = attempt(kBrief, [&]() -> std::optional<Expr> {
      const Solutions found = break_points(hinges, x, low, high, scope);
      return found.complete ? std::optional(list(found.values)) : std::nullopt;
    });
    if (!places || places->has_symbols()) continue;
    Exprs above;
    Exprs below;
    for (const Expr& place : places->args()) {
      const std::optional<int> side = sign_of(place - start, scope);
      if (!side) return std::nullopt;
      if (*side > 0) above.push_back(place);
      if (*side < 0) below.insert(below.begin(), place);
    }
    if (high != start) above.push_back(high);
    if (low != start) below.push_back(low);
    const Expr first = walk.reach(start, below, -1);
    const Expr last = walk.reach(start, above, 1);
    const auto is_outside = [&](const Expr& place) {
      return decide(relation("<", place, first)) == true || decide(relation(">", place, last)) == true;
    };
    if (first == last || std::ranges::any_of(problem.places(), is_outside)) return refuted();
    Check check = tested("substituted back, it holds to 30 digits on each stretch between its critical points");
    if (first != least) check.conditions.push_back(relation(first == start ? ">=" : ">", x, first));
    if (last != most) check.conditions.push_back(relation(last == start ? "<=" : "<", x, last));
    // With no start, no one interval is the one that was asked for.
    return problem.start() || check.conditions.empty() ? check : refuted();
  }
  return std::nullopt;
}

}  // namespace reckon
