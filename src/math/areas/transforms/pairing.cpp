// The range is cut where the formula changes. A principal value, or the finite part at a multiple pole, is the mean of
// the integrals along paths above and below the pole. Such paths also avoid the cancellation in sin(x)/x.
#include "math/areas/transforms/pairing.h"

#include "math/areas/integrals/impulses.h"
#include "math/areas/solving/equation.h"
#include "math/areas/transforms/fourier.h"
#include "math/arith/critical.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/quadrature/integral.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kWorkingBitsOfPairing = 128;            // Terms such as those of (sin(w) - w*cos(w))/w^3 cancel.
constexpr long kBitsOfTolerance = kBitsOfPairing + 4;  // The scale is from a few places, and may be too large.
constexpr double kLogOfLeastTolerance = -1000;         // For a formula that is 0 at each of those.
constexpr double kOffGrid = 0.4321;                    // So that they miss the zeros of a wave.
constexpr long kTellingBits = 42;                      // Over twelve digits.
constexpr long kDigitsOfHardPiece = 17;                // As many as kBitsOfPairing.
constexpr int kPlacesForScale = 16;
constexpr int kMostHalvingsOfDetour = 60;

class PairedFormula {
 public:
  PairedFormula(const Integral& integral, Expr probe) : whole_(integral), x_(integral.x), probe_(std::move(probe)) {
    const Ball low = enclose(integral.low);
    const Ball width = enclose(integral.high) - low;
    for (int k = 0; k < kPlacesForScale; ++k) {
      const Ball value =
          enclose(integral.f * probe_, {{x_, low + width * Ball((k + kOffGrid) / kPlacesForScale)}}) * width;
      if (value.finite()) log_tolerance_ = std::max(log_tolerance_, value.log_size() - kBitsOfTolerance);
    }
  }

  Ball value() const {
    Exprs places = rough_places(whole_);
    places.insert(places.begin(), whole_.low);
    places.push_back(whole_.high);
    Exprs formulas;
    for (size_t i = 1; i < places.size(); ++i)
      formulas.push_back(smooth_around(whole_.f, x_, {{x_, point_between(places[i - 1], places[i])}}));
    Ball total;
    Expr start = places[0];
    for (size_t i = 0; i < formulas.size() && total.finite(); ++i) {
      const Expr& end = places[i + 1];
      const bool goes_on = i + 1 < formulas.size() && formulas[i] == formulas[i + 1] && !is_regular(formulas[i], end);
      const Expr reach = goes_on ? reach_of_detour(formulas[i], end, places[i], places[i + 2]) : 0;
      total = total + along_line(formulas[i], start, end - reach);
      if (reach != 0) total = total + around(formulas[i], enclose(end), enclose(reach));
      start = end + reach;
    }
    return total.widened(Ball::power_of_two(std::lround(log_tolerance_)));
  }

 private:
  bool is_regular(const Expr& f, const Expr& place) const {
    return enclose(f, {{x_, enclose(place).widened(Ball::power_of_two(-kWorkingBitsOfPairing / 2))}}, true).finite();
  }

  Ball along_segment(const Expr& f, const Ball& from, const Ball& to) const {
    return adaptive_quadrature(f * probe_, x_, from, to, kBitsOfPairing, log_tolerance_).value_or(Ball::unknown());
  }

  Ball along_line(const Expr& f, const Expr& from, const Expr& to) const {
    if (f == 0) return 0;
    if (is_regular(f, from) && is_regular(f, to)) return along_segment(f, enclose(from), enclose(to));
    return enclose_integral(f * probe_, x_, from, to, kDigitsOfHardPiece).value_or(Ball::unknown());
  }

  Ball around(const Expr& f, const Ball& pole, const Ball& reach) const {
    Ball total;
    for (const int side : {1, -1}) {
      const Ball corner = pole + Ball(side) * reach * Ball::imaginary_unit();
      total = total + along_segment(f, pole - reach, corner) + along_segment(f, corner, pole + reach);
    }
    return total / 2;
  }

  // No other pole may lie between the paths, and no wave grow much on them. It is 0 at a branch point.
  Expr reach_of_detour(const Expr& f, const Expr& pole, const Expr& before, const Expr& after) const {
    if (any_part(f, [this](const Expr& e) { return has_branches(e) && contains(e, x_); })) return 0;
    const Ball middle = enclose(pole);
    Exprs others = critical_parts(f, x_);
    std::erase_if(others, [&](const Expr& part) { return enclose(part, {{x_, middle}}).may_be_zero(); });
    const Exprs waves = parts_where(f * probe_, [](const Expr& e) { return e.is_exp() || e.is_among("sin cos"); });
    const double room = std::min(to_double(pole - before), to_double(after - pole));
    Expr reach = pow(2, std::lround(std::log2(room)) - 2);
    for (int k = 0; k < kMostHalvingsOfDetour; ++k, reach = reach / 2) {
      const Ball offset = Ball(0).widened(enclose(reach));
      const Point box = {{x_, middle + offset + offset * Ball::imaginary_unit()}};
      const auto may_vanish = [&box](const Expr& part) { return enclose(part, box).may_be_zero(); };
      const auto swells = [&box](const Expr& wave) { return enclose(wave.args().back(), box).log_radius() > 1; };
      if (std::ranges::none_of(others, may_vanish) && std::ranges::none_of(waves, swells)) return reach;
    }
    return 0;
  }

  Integral whole_;
  Expr x_;
  Expr probe_;
  double log_tolerance_ = kLogOfLeastTolerance;
};

}  // namespace

Exprs rough_places(const Integral& integral) {
  const auto& [f, x, low, high] = integral;
  std::map<double, Expr> places;
  for (const Expr& part : critical_parts(f, x)) {
    // Where a complex term is 0, so are both its parts.
    const auto sides = contains(part, imaginary_unit()) ? real_and_imaginary(part) : std::nullopt;
    const Expr real = !sides ? part : contains(sides->second, x) ? sides->second : sides->first;
    if (!contains(real, x)) continue;
    const auto line = slope_and_offset(real, x);
    for (const Expr& zero : line ? Exprs{-line->second / line->first} : real_zeros(real, x, low, high, {}).values) {
      const double place = to_double(zero);
      if (place > to_double(low) && place < to_double(high) && enclose(part, to_point({{x, zero}})).may_be_zero())
        places.emplace(place, zero);
    }
  }
  Exprs rising;
  for (const auto& entry : places) rising.push_back(entry.second);
  return rising;
}

Ball paired_with(const Integral& integral, const Expr& probe) {
  const auto& [f, x, low, high] = integral;
  const Precision working(kWorkingBitsOfPairing);
  Ball total = integral_of_impulses({f * probe, x, low, high});
  // The pole of one term may lie at the step of another.
  std::array<Exprs, 2> by_steps;
  for (const Expr& term : terms_of(without_single_points(Signal(f, x).regular, x)))
    by_steps.at(has_call(term, kKinks) ? 1 : 0).push_back(term);
  for (const Exprs& terms : by_steps) {
    if (add(terms) != 0) total = total + PairedFormula({add(terms), x, low, high}, probe).value();
  }
  return total;
}

Check compare_routes(const Ball& a, const Ball& b, std::string method) {
  const Precision working(kWorkingBitsOfPairing);
  const Ball gap = a - b;
  if (gap.finite() && !gap.may_be_zero()) return refuted();
  const bool both_vanish = acb_is_zero(gap) != 0;
  if (both_vanish || (gap.finite() && gap.log_radius() < a.log_size() - kTellingBits)) return tested(std::move(method));
  return unchecked("quadrature did not fix enough digits");
}

}  // namespace reckon
