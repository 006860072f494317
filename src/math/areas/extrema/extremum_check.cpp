// An extremum makes two claims: the function takes the value at the place, or tends to it there; and nothing is better.
#include "math/areas/extrema/cover.h"
#include "math/areas/extrema/extremum.h"
#include "math/areas/limits/limit.h"
#include "math/areas/solving/equation.h"
#include "math/arith/enclose.h"

namespace reckon {
namespace {

constexpr long kBesideBits = 200;  // A point this close to a place, or this far out, stands for that side of it.

bool is_approached(const Extremum& q, const Landscape& land, const Expr& value, const Expr& place) {
  if (land.is_whole && !is_infinite(place)) return false;
  return std::ranges::any_of(std::array{1, -1}, [&](int side) {
    if (place == side * infinity()) return false;
    const Approach approach{land.is_whole ? q.var : land.x, place, side};
    const Expr beside = near_point(approach, kBesideBits);
    const Precision working(2 * kBesideBits);
    const Ball there = enclose(land.f, to_point({{land.x, beside}}));
    return land.admits(beside) == Truth::yes && (there.may_be_real() || !there.finite()) &&
           check_limit(land.is_whole ? q.expr : land.f, approach, value, land.scope).passed();
  });
}

}  // namespace

Check test_extremum(int sign, const Extremum& q, const Candidate& answer) {
  Landscape land = q.landscape();
  if (!answer.has_value()) {
    land.keep_one_period();
    const Truth is_empty = nothing_surpasses(land, std::nullopt);
    if (is_empty == Truth::unknown) return unchecked("a part of the range could not be ruled out");
    return tested_if(is_empty == Truth::yes, "interval arithmetic rules out the whole range");
  }
  const auto claim = value_and_place(q, answer);
  if (!claim) return refuted();
  const auto& [value, place] = *claim;
  const Truth admitted = value.has_infinity() ? Truth::no : land.admits(place);
  // A rounded place cannot be told from an edge of the domain that it lies on.
  const bool is_reached = (admitted == Truth::yes || (admitted == Truth::unknown && place.has_decimals())) &&
                          land.value_at(place) &&
                          vanishes_at(land.f - value, {{land.x, place}}, land.scope) == Truth::yes;
  if (!is_reached && !is_approached(q, land, value, place)) return refuted();
  if (value.has_infinity()) return tested_if(value == sign * infinity(), "values on the way there grow without bound");
  land.keep_one_period();
  const Truth is_best = nothing_surpasses(land, Summit{sign, value, place});
  const std::string there = is_reached ? "it has that value there" : "it tends to that value there";
  if (is_best == Truth::unknown) return unchecked(there + ", but a part of the range could not be bounded");
  return tested_if(is_best == Truth::yes, there + ", and interval arithmetic over the whole range finds none better");
}

}  // namespace reckon
