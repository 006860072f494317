#include "math/areas/solving/inequality.h"

#include "math/areas/solving/equation.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Expr interval(const Expr& x, const Expr& low, bool low_included, const Expr& high, bool high_included) {
  if (low == high) return equation(x, low);
  const Expr above = is_infinite(low)    ? boolean(true)
                     : is_infinite(high) ? relation(low_included ? ">=" : ">", x, low)
                                         : relation(low_included ? "<=" : "<", low, x);
  return call("and", {above, is_infinite(high) ? boolean(true) : relation(high_included ? "<=" : "<", x, high)});
}

// The condition at a place that is known only as a decimal or by lambertw: a side that vanishes there is taken as
// exactly 0.
Expr on_boundary(const Expr& condition, const Expr& x, const Expr& place, const Scope& scope) {
  if (!place.has_decimals() && !has_call(place, "lambertw")) return condition;
  return rewrite_down(condition, [&](const Expr& part) -> std::optional<Expr> {
    if (!is_relation(part) || vanishes_at(part[0] - part[1], {{x, place}}, scope) != Truth::yes) return std::nullopt;
    return relation(part.name(), 0, 0);
  });
}

}  // namespace

Expr where_real(const Expr& condition, const Substitution& values) {
  return rewrite_down(condition, [&values](const Expr& part) -> std::optional<Expr> {
    return is_relation(part) ? std::optional(stays_real(part, values) ? part : boolean(false)) : std::nullopt;
  });
}

Region solve_condition(const Expr& condition, const Expr& x, const Scope& scope, const Exprs& excluded) {
  const Expr whole =
      call("and", {condition, call("and", mapped(excluded, [](const Expr& e) { return relation("!=", e, 0); }))});
  const auto [low, high] = stated_bounds({condition}, x);
  if (decide(relation(">", low, high)) == true) return {boolean(false), {}, true};
  Solutions places = break_points(whole, x, low, high, scope);
  if (!places.complete && (symbols_of(whole).size() > 1 || has_call(whole, "sin cos tan cot sec csc floor ceil mod"))) {
    fail(Fault::unable,
         "The places where this changes cannot be listed in order. Bound {0}, as in 0 <= {0} <= 2*pi, or "
         "say more about the parameters with 'assume'.",
         quote(x));
  }
  Exprs& edges = places.values;
  edges.insert(edges.begin(), low);
  if (high != low) edges.push_back(high);

  Region region{0, {}, places.complete};
  Exprs pieces;
  std::optional<std::pair<Expr, bool>> start;
  // Even steps visit an edge, and odd ones the stretch after it.
  for (size_t step = 0; step < 2 * edges.size(); ++step) {
    const Expr& edge = edges[step / 2];
    const bool on_edge = step % 2 == 0;
    const bool exists = on_edge ? !is_infinite(edge) : step / 2 + 1 < edges.size();
    const Expr point = on_edge || !exists ? edge : point_between(edge, edges[step / 2 + 1]);
    const Truth truth =
        exists ? holds_exactly(on_boundary(where_real(whole, {{x, point}}), x, point, scope), {{x, point}}, scope)
               : Truth::no;
    if (truth == Truth::unknown)
      fail(Fault::unable, "Cannot tell whether this holds at {} = {}. Say more with 'assume'.", quote(x), quote(point));
    if (truth == Truth::yes) region.inside.push_back(point);
    if (truth == Truth::yes && !start) start = {edge, on_edge};
    if (truth == Truth::no && start) {
      pieces.push_back(interval(x, start->first, start->second, edge, !on_edge));
      start.reset();
    }
  }
  region.condition = call("or", pieces);
  return region;
}

}  // namespace reckon
