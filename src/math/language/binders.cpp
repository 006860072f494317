#include "math/language/binders.h"

#include <algorithm>
#include "math/arith/polynomial.h"
#include "math/kernel/signs.h"
#include "math/methods/conditions.h"
#include "math/term/algebra.h"

namespace reckon {
namespace {

Fate met_if(bool holds) { return holds ? Fate::discharged : Fate::unmet; }

// The sign of a ratio of polynomials just beside a point is that of its lowest terms there.
std::optional<int> sign_beside(const Expr& f, const Expr& x, const Expr& point, int side, const Scope& scope) {
  const Expr distance = fresh_symbol(kPositive);
  const Expr place = is_infinite(point) ? (point == infinity() ? 1 : -1) / distance : point + side * distance;
  const Expr without_bars = rewrite_up(f, [&](const Expr& e) {
    const auto inner = e.is_call("abs") && e[0].known(kReal) ? sign_beside(e[0], x, point, side, scope) : std::nullopt;
    return inner ? *inner * e[0] : e;
  });
  const auto [above, below] = numerator_and_denominator(substitute(without_bars, x, place));
  int sign = 1;
  for (const Expr& part : {above, below}) {
    const Exprs terms = coefficients(part, distance).value_or(Exprs());
    const auto lowest = std::ranges::find_if(terms, [](const Expr& c) { return c != 0; });
    const Facts facts = lowest == terms.end() ? 0 : proved_facts(*lowest, scope);
    if ((facts & kPositive) != kPositive && (facts & kNegative) != kNegative) return std::nullopt;
    sign *= (facts & kPositive) == kPositive ? 1 : -1;
  }
  return sign;
}

// An analytic function that is not 0 vanishes only at single points, but abs(x) + x does on a whole stretch.
bool excludes_single_points(const Expr& condition) {
  return condition.is_call("!=") && !has_call(condition, "abs sign heaviside floor ceil min max piecewise mod");
}

}  // namespace

Fate fate_almost_everywhere(const Expr& condition, const Expr& x, const Expr& low, const Expr& high,
                            const Scope& scope) {
  return met_if(excludes_single_points(condition) || holds_between(condition, x, low, high, scope));
}

Fate fate_throughout(const Expr& condition, const Expr& x, const Expr& low, const Expr& high, const Scope& scope) {
  if (!condition.is_call("!=")) return met_if(holds_between(condition, x, low, high, scope));
  // A line keeps from 0 on a range if it has one strict sign at both ends.
  const Expr gap = condition[0] - condition[1];
  const auto line = slope_and_offset(gap, x);
  const auto at = [&](const Expr& end) {
    return proved_facts(is_infinite(end) ? line->first * (end == infinity() ? 1 : -1) : substitute(gap, x, end), scope);
  };
  const Facts shared = line ? at(low) & at(high) : 0;
  return met_if((shared & kPositive) == kPositive || (shared & kNegative) == kNegative);
}

Fate fate_near(const Expr& condition, const Expr& x, const Expr& point, int side, const Scope& scope) {
  // A count goes to infinity through the whole numbers.
  if (condition == equation(call("floor", {x}), x)) return met_if(is_infinite(point));
  if (excludes_single_points(condition)) return Fate::discharged;
  if (!condition.is_among("< <= > >=")) return Fate::unmet;
  return met_if(std::ranges::all_of(side == 0 ? std::vector{-1, 1} : std::vector{side}, [&](int each) {
    return sign_beside(condition[0] - condition[1], x, point, each, scope) == (condition.is_among("> >=") ? 1 : -1);
  }));
}

}  // namespace reckon
