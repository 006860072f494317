// The comparison is solved for the whole part as a whole number. floor(u) is from a to b just where a <= u < b + 1.
#include "math/areas/solving/whole_parts.h"

#include "math/areas/solving/domain.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/families.h"
#include "math/arith/attempt.h"

namespace reckon {
namespace {

std::optional<Expr> as_bounds_on_argument(const Expr& comparison, const Expr& x, const Scope& scope) {
  const auto rounds = [&x](const Expr& e) { return e.is_among("floor ceil") && contains(e, x); };
  for (const Expr& rounded : parts_where(comparison, rounds)) {
    const Expr on_count = substitute(comparison, rounded, period_count());
    if (!symbols_except(on_count, period_count()).empty() || any_part(rounded[0], rounds)) continue;
    const std::optional<std::vector<Span>> spans = spans_where({on_count}, scope);
    if (!spans) break;
    Exprs pieces;
    for (const auto& [least, most] : *spans) pieces.push_back(whole_part_between(rounded, least, most));
    return call("and", {call("and", domain_conditions(rounded, {x})), call("or", pieces)});
  }
  return std::nullopt;
}

}  // namespace

Expr whole_part_between(const Expr& rounded, const Expr& least, const Expr& most) {
  const Expr& u = rounded[0];
  const bool is_floor = rounded.is_call("floor");
  Exprs bounds;
  if (!is_infinite(least)) bounds.push_back(is_floor ? relation(">=", u, least) : relation(">", u, least - 1));
  if (!is_infinite(most)) bounds.push_back(is_floor ? relation("<", u, most + 1) : relation("<=", u, most));
  return call("and", bounds);
}

Expr without_whole_parts(const Expr& condition, const Expr& x, const Scope& scope) {
  if (condition.is_among("and or"))
    return map_args(condition, [&](const Expr& part) { return without_whole_parts(part, x, scope); });
  if (!is_relation(condition) || !has_call(condition, "floor ceil") || contains(condition, period_count()) ||
      contains(condition, imaginary_unit()))
    return condition;
  return unless_refused([&] { return as_bounds_on_argument(condition, x, scope); }).value_or(condition);
}

}  // namespace reckon
