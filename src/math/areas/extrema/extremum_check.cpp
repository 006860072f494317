// An extremum makes two claims: the function takes the value at the place, or tends to it there; and nothing is better.
#include "math/areas/extrema/cover.h"
#include "math/areas/extrema/extremum.h"
#include "math/areas/solving/equation.h"
#include "math/arith/enclose.h"

namespace reckon {
namespace {

// The limit is derived. A value this many bits from the place, or this far out, can bear it out but never refute it.
constexpr std::array kBitsOnTheWay = {8L, 32L, 256L, 4096L};
constexpr double kBitsOfApproach = 8;  // So close to the limit, or so large.

bool is_borne_out(const Landscape& land, const Expr& value, const Approach& way) {
  return std::ranges::any_of(kBitsOnTheWay, [&](long bits) {
    const Precision working(2 * bits + precision());
    const Ball place = is_infinite(way.point) ? Ball(-way.side) * Ball::power_of_two(bits)
                                              : enclose(way.point) + Ball(way.side) * Ball::power_of_two(-bits);
    const Ball there = enclose(land.f, {{land.x, place}});
    if (!there.finite()) return false;
    if (!is_infinite(value))
      return (there - enclose(value)).log_size() < std::max(enclose(value).log_size(), 0.0) - kBitsOfApproach;
    return (value == infinity() ? there.positive() : there.negative()) && there.log_size() > kBitsOfApproach;
  });
}

Check test_approach(const Extremum& q, const Landscape& land, const Expr& value, const Expr& place) {
  Check best = refuted();
  for (const int side : {1, -1}) {
    if (place == side * infinity() || (land.is_whole && !is_infinite(place))) continue;
    const Approach way{land.x, place, side};
    if (land.admits_close_to(way) == Truth::no) continue;
    const std::optional<Expr> limit = land.limit_of(land.f, way);
    if (limit && !are_same_limit(*limit, value, q.scope)) continue;
    if (limit && is_borne_out(land, value, way)) return tested("it tends to that value there");
    best = unchecked("the values on the way there come too slowly to test the limit");
  }
  return best;
}

}  // namespace

Check test_extremum(int sign, const Extremum& q, const Candidate& answer) {
  Landscape land = q.landscape();
  if (!answer.has_value()) {
    land.keep_one_period();
    const Truth is_empty = nothing_surpasses(land, std::nullopt).verdict;
    if (is_empty == Truth::unknown) return unchecked("a part of the range could not be ruled out");
    return tested_if(is_empty == Truth::yes, "interval arithmetic rules out the whole range");
  }
  const auto claim = value_and_place(q, answer);
  if (!claim) return refuted();
  const auto& [value, place] = *claim;
  if (value.has_infinity() && value != sign * infinity()) return refuted();
  const Truth admitted = value.has_infinity() ? Truth::no : land.admits(place);
  // A rounded place cannot be told from an edge of the domain that it lies on.
  const bool is_reached = (admitted == Truth::yes || (admitted == Truth::unknown && place.has_decimals())) &&
                          land.value_at(place) && seems_to_vanish_at(land.f - value, {{land.x, place}}, land.scope);
  Check there = is_reached ? tested("it has that value there") : test_approach(q, land, value, place);
  if (there.refuted() || value.has_infinity()) return there;
  land.keep_one_period();
  const auto [is_best, has_slack] = nothing_surpasses(land, Summit{sign, value, place});
  if (is_best == Truth::no) return refuted();
  if (!there.passed()) return there;
  if (is_best == Truth::unknown) return unchecked(there.method + ", but a part of the range could not be bounded");
  return tested(there.method + ", and interval arithmetic over the whole range finds none better" +
                (has_slack ? ", but for rounding" : ""));
}

}  // namespace reckon
