#include "math/areas/extrema/landscape.h"

#include "math/areas/claims/remote_points.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/trigonometry.h"
#include "math/asymptotics/germs.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"
#include "math/term/derivative.h"

namespace reckon {

Expr Landscape::domain_in_range() const {
  Exprs conditions = {assumed, written};
  if (!is_infinite(low)) conditions.push_back(relation(">=", x, low));
  if (!is_infinite(high)) conditions.push_back(relation("<=", x, high));
  return call("and", conditions);
}

Solutions Landscape::breaks() const {
  // With its sign, the variable keeps clear of the endless poles of gamma.
  const Expr inside = low.known(kNonnegative) ? Expr::symbol(x.name(), kPositive) : x;
  return break_points(substitute(list({f, domain()}), x, inside), inside, low, high, scope);
}

Truth Landscape::admits(const Expr& place) const {
  if (place.has_infinity() || (is_whole && !place.is_integer())) return Truth::no;
  const Expr condition = domain_in_range();
  const Truth plain = holds(condition, to_point({{x, place}}));  // It knows remainders too.
  return plain != Truth::unknown ? plain : holds_exactly(condition, {{x, place}}, scope);
}

Truth Landscape::admits_close_to(const Approach& way) const { return is_met_close_to(domain_in_range(), way); }

std::optional<Expr> Landscape::limit_of(const Expr& e, const Approach& way) const {
  const Expr moving = is_whole ? Expr::symbol(x.name(), kInteger) : x;
  return plain_limit(substitute(e, x, moving), {moving, way.point, way.side}, scope);
}

bool are_same_limit(const Expr& a, const Expr& b, const Scope& scope) {
  return a.has_infinity() || b.has_infinity() ? a == b : is_zero(a - b, scope) == Truth::yes;
}

std::optional<Expr> Landscape::value_at(const Expr& place) const {
  const auto value = unless_refused([&] { return std::optional(round_constants(substitute(f, x, place))); });
  return value && enclose(*value).may_be_real() ? value : std::nullopt;
}

std::optional<Expr> Landscape::keep_one_period() {
  if (is_whole || high != infinity()) return std::nullopt;
  // Whatever these leave out comes again a period later.
  const auto is_harmless = [this](const Expr& c) {
    return c == boolean(true) || c == relation("!=", x, 0) || c == relation(">", x, low) || c == relation(">=", x, low);
  };
  const auto one = std::ranges::all_of(conjuncts_of(assumed), is_harmless) ? in_one_angle(f, x) : std::nullopt;
  if (!one || contains(one->form, x)) return std::nullopt;
  const Expr period = abs(2 * pi() / derivative(one->angle, x));
  const auto repeats = [&](const Expr& e) { return is_zero(substitute(e, x, x + period) - e, scope) == Truth::yes; };
  const auto keeps_repeating = [&](const Expr& c) {
    return is_harmless(c) || (is_relation(c) && repeats(c[0] - c[1]));
  };
  if (period.has_symbols() || !repeats(f) || !std::ranges::all_of(conjuncts_of(written), keeps_repeating))
    return std::nullopt;
  if (is_infinite(low)) low = 0;
  high = low + period;
  return period;
}

}  // namespace reckon
