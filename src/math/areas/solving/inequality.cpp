#include "math/areas/solving/inequality.h"

#include "math/areas/solving/domain.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/needs.h"
#include "math/areas/solving/whole_parts.h"
#include "math/areas/solving/zero_search.h"
#include "math/arith/attempt.h"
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

// A comparison whose sides differ by a multiple of one of these parts is between equals.
Expr on_boundary(const Expr& condition, const Exprs& vanishing) {
  const auto vanishes = [&vanishing](const Expr& factor) {
    const auto [base, exponent] = base_and_exponent(factor);
    return std::ranges::count(vanishing, exponent.is_number() && exponent.value() > 0 ? base : factor) > 0;
  };
  return rewrite_down(condition, [&](const Expr& part) -> std::optional<Expr> {
    if (!is_relation(part)) return std::nullopt;
    const bool is_equal =
        is_scalar(part[0]) && !part.has_infinity() && std::ranges::any_of(factors_of(part[0] - part[1]), vanishes);
    return is_equal ? relation(part.name(), 0, 0) : part;
  });
}

// Such a power is real at scattered points only, so no point speaks for its neighbours.
Exprs powers_of_negative_base(const Expr& condition, const Expr& x, const Expr& point, const Scope& scope) {
  return parts_where(condition, [&](const Expr& e) {
    return e.is(Kind::pow) && contains(e[1], x) && !e[0].known(kNonnegative) &&
           holds_at(relation("<", e[0], 0), x, point, scope) != Truth::no;
  });
}

// There its exponent is whole, and it is that power of the base's size, with one sign or the other.
bool fails_for_negative_base(const Expr& condition, const Expr& power, const Expr& x, const Scope& scope) {
  const auto may_pass_it_by = [&power](const Expr& e) { return e.is_among("or piecewise") && contains(e, power); };
  if (any_part(condition, may_pass_it_by)) return false;
  return within(kBrief, [&] {
    return std::ranges::all_of(std::array{1, -1}, [&](int sign) {
      const Expr real = substitute(condition, power, sign * pow(abs(power[0]), power[1]));
      Region region = solve_condition(call("and", {real, relation("<", power[0], 0)}), x, scope);
      if (!region.complete || region.condition == boolean(false)) return region.complete && region.divisors.empty();
      region = solve_condition(call("and", {region.condition, equation(sin(pi() * power[1]), 0)}), x, scope);
      return region.complete && region.condition == boolean(false) && symbols_except(real, x).empty();
    });
  });
}

// At a point between two places, and so from one to the other.
Truth holds_around(const Expr& condition, const Expr& real, const Expr& x, const Expr& point, const Scope& scope) {
  const Exprs powers = powers_of_negative_base(condition, x, point, scope);
  if (powers.empty()) return holds_at(real, x, point, scope);
  if (holds_at(relation("<", powers[0][0], 0), x, point, scope) == Truth::yes &&
      fails_for_negative_base(condition, powers[0], x, scope))
    return Truth::no;
  fail(Fault::unable, "A negative base has real powers at scattered points. Add the condition that it is positive.");
}

// Narrows the stretch if it holds too many.
Places places_in_order(const Expr& condition, const Expr& x, Stretch& stretch, const Scope& scope) {
  Places places = places_of(condition, x, stretch, scope);
  const bool has_parameters = !symbols_except(condition, x).empty();
  if (!places.complete && !has_parameters) {
    const Stretch stated = stretch;
    for (const Expr& part : conjuncts_of(condition)) {
      if (part.is_among("= < <= > >=") && !part.has_infinity()) stretch = trimmed(part, x, stretch);
    }
    if (stretch.low != stated.low || stretch.high != stated.high) places = places_of(condition, x, stretch, scope);
  }
  const auto is_real = [](const RealZero& place) { return place.needs.empty() || place.value.known(kReal); };
  if (!std::ranges::all_of(places.zeros, is_real) ||
      (!places.complete && (has_parameters || has_call(condition, "sin cos tan cot sec csc floor ceil mod")))) {
    fail(Fault::unable,
         "The places where this changes cannot be listed in order. Bound {0}, as in 0 <= {0} <= 2*pi, or "
         "say more about the parameters with 'assume'.",
         quote(x));
  }
  return places;
}

}  // namespace

Expr where_real(const Expr& condition, const Expr& x) {
  return rewrite_down(condition, [&x](const Expr& part) -> std::optional<Expr> {
    if (!is_relation(part)) return std::nullopt;
    return contains(part, imaginary_unit()) ? part : call("and", {call("and", domain_conditions(part, {x})), part});
  });
}

Region solve_condition(const Expr& condition, const Expr& x, const Scope& scope, const Exprs& excluded) {
  const Expr is_defined = call("and", mapped(excluded, [](const Expr& e) { return relation("!=", e, 0); }));
  const Expr whole = without_whole_parts(call("and", {condition, is_defined}), x, scope);
  const auto [low, high] = stated_bounds({whole}, x);
  if (decide(relation(">", low, high)) == true) return {boolean(false), {}, true};
  Stretch stretch{low, high};
  Places places = places_in_order(whole, x, stretch, scope);
  Exprs edges = {stretch.low};
  for (const RealZero& place : places.zeros) edges.push_back(place.value);
  if (stretch.high != stretch.low) edges.push_back(stretch.high);

  const Expr real = where_real(whole, x);
  Region region{0, {}, places.complete, places.divisors};
  Exprs pieces;
  std::optional<std::pair<Expr, bool>> start;
  // Even steps visit an edge, and odd ones the stretch after it.
  for (size_t step = 0; step < 2 * edges.size(); ++step) {
    const Expr& edge = edges[step / 2];
    const bool on_edge = step % 2 == 0;
    const bool exists = on_edge ? !is_infinite(edge) : step / 2 + 1 < edges.size();
    const Expr point = on_edge || !exists ? edge : point_between(edge, edges[step / 2 + 1]);
    const Truth truth = !exists   ? Truth::no
                        : on_edge ? holds_at(on_boundary(real, places.parts_at[edge]), x, point, scope)
                                  : holds_around(whole, real, x, point, scope);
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
