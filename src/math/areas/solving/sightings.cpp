// A polynomial's zeros are isolated by Arb. Any other real function gets a search by bisection in ball arithmetic, and
// a scan for changes of sign, which also reaches far out and very near to the ends of the range. The scan shares
// nothing with the bisection, which the methods use too where they have no exact solution.
#include "math/areas/solving/sightings.h"

#include <algorithm>
#include <cmath>
#include "math/arith/attempt.h"
#include "math/arith/complex_roots.h"
#include "math/arith/polynomial.h"
#include "math/arith/real_roots.h"
#include "math/methods/conditions.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr size_t kStepsOfSearch = 400;  // Enough for some tens of zeros, and a wave has no end of them.
constexpr long kEvenSteps = 61;         // Of the scan. A prime, so that it misses round numbers.
constexpr long kOctavesOfScan = 192;    // Towards each end. The precision of the test allows no more.
constexpr long kOctavesOfOneStep = 4;
constexpr long kOctavesOutward = 48;  // Further out, a wave changes sign too often for its zeros to be told apart.
constexpr long kHalvings = 110;       // Of a range in which the sign changes.
constexpr double kLogOfSmall = -15;   // A doubtful range with larger values holds a pole or a jump.

std::optional<Sightings> polynomial_zeros(const Expr& f, const Expr& x) {
  const Expr above = numerator_and_denominator(f).first;
  if (above == 0 || !is_rational_in_symbols(above)) return std::nullopt;
  const auto c = coefficients(divide(above, polynomial_gcd(above, derivative(above, x)), x).first, x);
  if (!c) return std::nullopt;
  Sightings seen;
  for (const Ball& root : c->size() < 2 ? std::vector<Ball>() : complex_roots(*c)) seen.push_back({{{x, root}}});
  return seen;
}

int sign_at(const Expr& f, const Expr& x, const Rational& place) {
  const Ball value = enclose(f, {{x, Ball(place)}});
  return !value.is_real() ? 0 : value.positive() ? 1 : value.negative() ? -1 : 0;
}

std::set<Rational> places_to_scan(const Expr& low, const Expr& high) {
  const auto end_near = [](const Expr& end, const Expr& otherwise) {
    return enclose(is_infinite(end) ? otherwise : end).to_rational();
  };
  const Rational from = end_near(low, is_infinite(high) ? Expr(-kEvenSteps) / 3 : high - kEvenSteps);
  const Rational to = end_near(high, is_infinite(low) ? Expr(kEvenSteps) / 2 : low + kEvenSteps);
  std::set<Rational> places;
  for (long k = 1; k < kEvenSteps; ++k) places.insert(from + (to - from) * k / kEvenSteps);
  for (long octave = kOctavesOfOneStep; octave <= kOctavesOfScan; octave += kOctavesOfOneStep) {
    const Rational near = (to - from) * pow(2, -octave).value();
    const Rational far = (to - from) * pow(2, std::min(octave, kOctavesOutward)).value();
    places.insert(is_infinite(low) ? Rational(from - far) : Rational(from + near));
    places.insert(is_infinite(high) ? Rational(to + far) : Rational(to - near));
    if (from < -near && near < to) places.insert({near, -near});
  }
  return places;
}

void add_changes_of_sign(const Expr& f, const Expr& x, const std::set<Rational>& places, Sightings& seen) {
  std::pair<Rational, int> last = {0, 0};
  for (const Rational& place : places) {
    auto [from, before] = std::exchange(last, {place, sign_at(f, x, place)});
    if (before * last.second >= 0) continue;
    Rational to = place;
    for (long k = 0; k < kHalvings; ++k) {
      check_effort();
      const Rational middle = (from + to) / 2;
      const int sign = sign_at(f, x, middle);
      if (sign == 0) break;
      (sign == before ? from : to) = middle;
    }
    const Ball range = Ball::between(Ball(from), Ball(to));
    if (enclose(f, {{x, range}}, true).finite()) seen.push_back({{{x, range}}});
  }
}

}  // namespace

std::optional<Sightings> zeros_in_sight(const Exprs& equations, const Expr& x, const Exprs& conditions,
                                        bool only_real) {
  const auto first = std::ranges::find_if(equations, [&x](const Expr& e) { return contains(e, x); });
  if (first == equations.end()) return std::nullopt;
  const Expr& f = *first;
  if (auto roots = is_rational_in_symbols(f) ? polynomial_zeros(f, x) : std::nullopt) return roots;
  if (!only_real || contains(f, imaginary_unit())) return std::nullopt;
  const auto [low, high] = stated_bounds(conditions, x);
  if (!(to_double(low) < to_double(high))) return std::nullopt;
  const RealRoots roots = find_real_roots(f, x, to_double(low), to_double(high), kStepsOfSearch);
  Sightings seen;
  for (const Ball& root : roots.simple) seen.push_back({{{x, refine_root(f, x, root)}}});
  for (const Ball& range : roots.doubtful) {
    if (enclose(f, {{x, range.middle()}}).log_size() < kLogOfSmall) seen.push_back({{{x, range}}, false});
  }
  add_changes_of_sign(f, x, places_to_scan(low, high), seen);
  return seen;
}

std::optional<Sightings> whole_points(const Exprs& unknowns, const Exprs& conditions, long count) {
  const double side = std::floor(std::pow(static_cast<double>(count), 1 / static_cast<double>(unknowns.size())));
  constexpr double kLeastSide = 5;  // With fewer, the box would hold no solution to speak of.
  if (side < kLeastSide) return std::nullopt;
  Sightings points = {{}};
  for (const Expr& x : unknowns) {
    const auto [low, high] = stated_bounds(conditions, x);
    const double from = std::floor(std::max(to_double(low), std::min(-side / 2, to_double(high) - side + 1)));
    Sightings longer;
    for (const Sighting& start : points) {
      for (long k = 0; k < std::lround(side); ++k) longer.push_back({with(start.place, x, Ball(from) + k)});
    }
    points = std::move(longer);
  }
  return points;
}

}  // namespace reckon
