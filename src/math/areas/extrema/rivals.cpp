#include "math/areas/extrema/rivals.h"

#include <cmath>
#include <queue>
#include "math/areas/claims/cuts.h"
#include "math/areas/extrema/collar.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kBitsOfRivals = 256;  // A value changes by the square of the width of the narrowest box.

struct RankedBox {
  ExactBox box;
  RealRange values;

  bool operator<(const RankedBox& other) const { return arf_cmp(values.high, other.values.high) < 0; }
};

class RivalSearch {
 public:
  RivalSearch(const Expr& f, const Expr& x, const Scope& scope)
      : f_(f), x_(x), scope_(scope), boxed_({relation(">", f, 0), {}}) {
    slopes_ = {derivative(f, x)};
    if (const auto in_factors = within(kGlance, [&] { return std::optional(factored(slopes_[0])); }))
      slopes_.push_back(*in_factors);
  }

  std::optional<Rivals> run(const BoxSide& whole) && {
    enter({{x_, whole}});
    // The highest first, which soon raises the value to beat.
    while (!open_.empty() && arf_cmp(open_.top().values.high, taken_) >= 0) {
      const RankedBox next = open_.top();
      open_.pop();
      const BoxSide& side = next.box.at(x_);
      if (const int slope = next.values.is_smooth ? sign_of_slope(next.box) : 0; slope != 0) {
        const BoxEnd& top = slope < 0 ? side.low : side.high;
        if (top.is_open) (slope < 0 ? found_.rises_to_low : found_.rises_to_high) = true;
        if (!top.is_open && may_be_flat(top)) found_.places.push_back(top.place);
      } else if (const std::optional<BoxCut> cut = cut_of(boxed_, next.box, {x_}, 0)) {
        const RealRange there = range_on(f_, box_at({{x_, cut->place}}));
        if (there.is_smooth && arf_cmp(there.low, taken_) > 0) taken_ = there.low;
        const auto [lower, upper] = boxed_.halves(next.box, x_, cut->place);
        enter(lower);
        enter(upper);
      } else if (next.values.is_smooth && !side.low.is_open && !side.high.is_open) {
        found_.places.push_back(place_in(side));
      } else {
        return std::nullopt;
      }
    }
    return std::move(found_);
  }

 private:
  RealRange range_on(const Expr& e, const ExactBox& box) {
    return boxed_.finder().tight(e, boxed_.ranges(box)).value_or(RealRange::any_value());
  }

  void enter(const ExactBox& box) { open_.push({box, range_on(f_, box)}); }

  int sign_of_slope(const ExactBox& box) {
    for (const Expr& slope : slopes_) {
      const RealRange range = range_on(slope, box);
      if (range.is_smooth && range.excludes_zero()) return range.weak_sign();
    }
    // Ranges cannot reach an end at which the slope vanishes or has no value.
    const auto& [low, high] = box.at(x_);
    if (may_be_flat(low) == may_be_flat(high)) return 0;
    const Collar collar =
        may_be_flat(low) ? Collar{x_, high.place, low.place, -1} : Collar{x_, low.place, high.place, 1};
    return within(kGlance, [&] { return collar.sign_on(slopes_[0]); });
  }

  bool may_be_flat(const BoxEnd& end) {
    if (is_infinite(end.place)) return true;
    const RealRange slope = range_on(slopes_[0], box_at({{x_, end.place}}));
    return !slope.is_smooth || !slope.excludes_zero();
  }

  Expr place_in(const BoxSide& side) const {
    const Rational low = side.low.place.value();
    const Rational high = side.high.place.value();
    Expr simplest = simplest_rational(low, high);
    const bool is_short = bits_of(simplest.value()) < kBitsOfRivals / 4;
    if (is_short && unless_refused([&] { return is_zero(substitute(slopes_[0], x_, simplest), scope_) == Truth::yes; }))
      return simplest;
    return Expr::decimal((low + high) / 2, (high - low) / 2, std::min(scope_.digits, kMostDigitsOfRival));
  }

  static constexpr long kMostDigitsOfRival = 25;  // The narrowest box fixes a few more.
  Expr f_;
  Expr x_;
  const Scope& scope_;
  BoxedGoal boxed_;
  Exprs slopes_;
  RangeEdge taken_ = -HUGE_VAL;
  std::priority_queue<RankedBox> open_;
  Rivals found_;
};

}  // namespace

std::optional<Rivals> rivals_between(const Expr& f, const Expr& x, const Expr& low, const Expr& high,
                                     const Scope& scope) {
  const Precision working(kBitsOfRivals);
  return within(kThorough, [&] { return RivalSearch(f, x, scope).run({{low}, {high}}); });
}

}  // namespace reckon
