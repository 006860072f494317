// The rules of differentiation hold where the input is smooth. At a joint between two of its forms, the derivative is
// the limit of the difference quotient, if that is the same from both sides.
#include "math/areas/derivatives/derivatives.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/asymptotics/germs.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"

namespace reckon {
namespace {

constexpr size_t kMostJoints = 8;  // Of one hinge. Each takes two limits.

// At whose zeros a part of f changes form.
std::set<Expr> hinges_of(const Expr& f, const Expr& x) {
  std::set<Expr> hinges;
  const auto is_joint = [&x](const Expr& e) {
    return (is_relation(e) || e.is_among("abs sign heaviside floor ceil min max mod acot acoth atan2")) &&
           contains(e, x);
  };
  for (const Expr& joint : parts_where(f, is_joint)) {
    for (const Expr& part : critical_parts(joint, x)) hinges.insert(part);
  }
  for (const Expr& side : sides_of_cuts(f, x)) hinges.insert(side);
  return hinges;
}

std::optional<Exprs> zeros_of_hinge(const Expr& hinge, const Expr& x, const Scope& scope) {
  if (const auto line = slope_and_offset(hinge, x); line && line->first.known(kNonzero)) {
    const Expr root = -line->second / line->first;
    if (root.known(kReal)) return Exprs{root};
    return call("im", {root}).known(kNonzero) ? std::optional(Exprs()) : std::nullopt;
  }
  if (symbols_of(hinge).size() > 1 || has_call(hinge, "sin cos tan")) return std::nullopt;
  const auto zeros = attempt(kGlance, [&]() -> std::optional<Expr> {
    const Solutions found = real_zeros(hinge, x, -infinity(), infinity(), scope);
    return found.complete && found.values.size() <= kMostJoints ? std::optional(list(found.values)) : std::nullopt;
  });
  return zeros && !zeros->has_symbols() && !zeros->has_decimals() ? std::optional(zeros->args()) : std::nullopt;
}

// A branch that is not taken may have no value there.
Expr value_at_joint(const Expr& f, const Expr& x, const Expr& joint) {
  const Expr taken = rewrite_up(f, [&](const Expr& e) { return is_relation(e) ? substitute(e, x, joint) : e; });
  return substitute(taken, x, joint);
}

std::optional<Expr> slope_at_joint(const Expr& f, const Expr& x, const Expr& joint, const Scope& scope) {
  return attempt(kBrief, [&]() -> std::optional<Expr> {
    const Expr t = fresh_symbol();
    const Expr quotient = (substitute(f, x, t) - value_at_joint(f, x, joint)) / (t - joint);
    const std::optional<Expr> right = plain_limit(quotient, {t, joint, 1}, scope);
    const auto left = right && !right->has_infinity() ? plain_limit(quotient, {t, joint, -1}, scope) : std::nullopt;
    return left && right && !left->has_infinity() && is_zero(*left - *right, scope) == Truth::yes ? right
                                                                                                  : std::nullopt;
  });
}

}  // namespace

Expr with_slopes_at_joints(const Expr& f, Expr slope, const Expr& x, const Scope& scope, Exprs& conditions) {
  const auto exclude = [&](const Expr& condition) {
    const auto says_so = [&condition](const Expr& c) {
      return c == condition || c == relation("!=", condition[1], condition[0]);
    };
    if (std::ranges::none_of(conditions, says_so) && holds_exactly(condition, {}, scope) != Truth::yes)
      conditions.push_back(condition);
  };
  std::set<Expr> joints;
  for (const Expr& hinge : hinges_of(f, x)) {
    const std::optional<Exprs> zeros = zeros_of_hinge(hinge, x, scope);
    if (!zeros) exclude(nonzero(hinge));
    if (zeros) joints.insert(zeros->begin(), zeros->end());
  }
  for (const Expr& joint : joints) {
    const Expr elsewhere = relation("!=", x, joint);
    const auto value_there = [&](const Expr& e) {
      return unless_refused([&] { return std::optional(value_at_joint(e, x, joint)); });
    };
    if (std::ranges::count(conditions, elsewhere) > 0 || holds_exactly(elsewhere, {}, scope) == Truth::yes) continue;
    const std::optional<Expr> by_rule = value_there(slope);
    if (!by_rule && !value_there(f)) continue;
    const std::optional<Expr> by_limit = slope_at_joint(f, x, joint, scope);
    if (!by_limit) {
      exclude(elsewhere);
    } else if (!by_rule || is_zero(*by_rule - *by_limit, scope) != Truth::yes) {
      const Expr there = equation(x, joint);
      slope = call("piecewise",
                   {there, *by_limit, substitute(slope, {{there, boolean(false)}, {elsewhere, boolean(true)}})});
    }
  }
  return slope;
}

}  // namespace reckon
