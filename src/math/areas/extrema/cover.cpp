#include "math/areas/extrema/cover.h"

#include <deque>
#include "math/areas/claims/cuts.h"
#include "math/areas/extrema/collar.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/evidence/zero.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kCoverBits = 256;      // Enough to tell the ends of the narrowest box apart.
constexpr long kSlackBits = 100;      // 30 digits.
constexpr long kTinyBits = 64;        // Of a box's width, relative to its place, before it may have that slack.
constexpr long kNarrowestBits = 224;  // A square root comes within the slack by then.
constexpr long kNearZeroBits = 192;   // Closer to 0 than this, widths are no longer relative.
constexpr long kMostBoxes = 30'000;   // A place that touches the bound takes about 200.
// A collar is narrowed, or moved out, by these powers of 2 in turn.
constexpr std::array kCollarSteps = {0L, 2L, 6L, 16L, 64L, 256L, 1024L};

bool is_nonnegative(const Ball& value) { return value.finite() && arb_is_nonnegative(value.re()) != 0; }

Rational outer_end(const Expr& constant, int direction) {
  if (constant.is_number()) return constant.value();
  Ball end;
  (direction > 0 ? arb_get_ubound_arf : arb_get_lbound_arf)(arb_midref(acb_real_ptr(end)), enclose(constant).re(),
                                                            precision());
  return end.to_rational();
}

class Cover {
 public:
  Cover(const Landscape& land, const std::optional<Summit>& summit)
      : land_(land), summit_(summit), domain_(land.domain_in_range()) {
    if (!summit) return;
    // A decimal is given the benefit of its whole ball.
    const Expr bound = summit->value.has_decimals() ? outer_end(summit->value, summit->sign) : summit->value;
    margin_ = summit->sign * (bound - land.f);
    is_in_steps_ = unless_refused([&] { return derivative(*margin_, land.x) == 0; });
    slack_ = Ball::of(acb_real_abs, enclose(bound == 0 ? Expr(1) : bound), 0) * Ball::power_of_two(-kSlackBits);
  }

  Covering verdict() && {
    const Exprs places = cuts();
    for (const Expr& place : places) examine(place);
    for (size_t i = 0; i + 1 < places.size() && verdict_ != Truth::no; ++i) {
      const Expr centre = point_between(places[i], places[i + 1]);
      const Rational from = inner_edge(centre, places[i], -1);
      const Rational to = inner_edge(centre, places[i + 1], 1);
      boxes_.push_back(land_.is_whole ? Box(-floor_of(-from), floor_of(to)) : Box(from, to));
    }
    // The widest first, so that a place that cannot be settled does not hide a better one.
    for (long done = 0; !boxes_.empty() && verdict_ != Truth::no; ++done, boxes_.pop_front()) {
      if (done == kMostBoxes) return {};
      spend_steps(1);
      examine(boxes_.front());
    }
    return {verdict_, has_slack_ || (summit_ && summit_->value.has_decimals())};
  }

 private:
  using Box = std::pair<Rational, Rational>;

  void doubt() { verdict_ = verdict_ == Truth::no ? Truth::no : Truth::unknown; }

  bool passes_with_slack(const Ball& margin) {
    const bool passes = is_nonnegative(margin + slack_);
    has_slack_ = has_slack_ || passes;
    return passes;
  }

  // Boxes cannot become tiny relative to 0, so that is a cut too.
  // A break that is missed here is not passed over: it leaves a box that cannot be settled.
  Exprs cuts() const {
    const auto breaks = [this] { return land_.breaks().values; };
    Exprs hints = land_.is_whole ? Exprs() : within(kBrief, breaks);
    if (summit_ && !land_.is_whole) hints.insert(hints.end(), {summit_->place, 0});
    const auto is_below = [this](const Expr& a, const Expr& b) {
      return a == -infinity() || b == infinity() ||
             (!is_infinite(a) && !is_infinite(b) && sign_of(b - a, land_.scope) == 1);
    };
    if (land_.low == land_.high) return {land_.low};
    Exprs places = {land_.low, land_.high};
    for (const Expr& hint : hints) {
      if (hint.has_decimals() || hint.has_infinity()) continue;
      const auto above = std::ranges::partition_point(places, [&](const Expr& p) { return is_below(p, hint); });
      if (above != places.begin() && above != places.end() && is_below(hint, *above)) places.insert(above, hint);
    }
    return places;
  }

  // How far towards the end the boxes must reach.
  Rational inner_edge(const Expr& centre, const Expr& end, int direction) {
    if (!is_infinite(end) && (land_.is_whole || end.has_decimals())) return outer_end(end, direction);
    Expr from = centre;
    for (const long step : kCollarSteps) {
      if (step > 0 && is_infinite(end)) from = centre + direction * (1 + abs(centre)) * pow(2, step);
      if (step > 0 && !is_infinite(end)) {
        const Expr near = end + (centre - end) / pow(2, step);
        from = direction > 0 ? point_between(near, end) : point_between(end, near);
      }
      if (within(kGlance, [&] { return is_settled({land_.x, from, end, direction}); })) return from.value();
    }
    if (!is_infinite(end)) return outer_end(end, direction);
    doubt();
    return from.value();
  }

  bool is_settled(const Collar& collar) const {
    const Point start = to_point({{land_.x, collar.from}});
    for (const Expr& condition : conjuncts_of(land_.domain())) {
      if (holds(condition, start) == Truth::no && collar.smooth_form(condition)) return true;
    }
    // Such a formula is real at single points at most, as x^x is below 0. Those count only for a whole variable.
    const Ball first = enclose(land_.f, start);
    if (!land_.is_whole && first.finite() && !first.may_be_real()) return collar.smooth_form(land_.f).has_value();
    if (!margin_) return false;
    const std::optional<Expr> form = collar.smooth_form(*margin_);
    if (collar.sign_on(form.value_or(*margin_)) > 0) return true;
    if (!form) return false;
    if (enclose(*form, start).may_be_zero()) return is_zero(*form, land_.scope) == Truth::yes;
    // It may close in on the value all the way to the end.
    if (collar.direction * collar.sign_on(derivative(*form, land_.x)) >= 0) return false;
    const std::optional<Expr> least = land_.limit_of(*form, {land_.x, collar.end, -collar.direction});
    return least && !least->has_infinity() && sign_of(*least, land_.scope).value_or(-1) >= 0;
  }

  void examine(const Expr& place) {
    const Truth admitted = land_.admits(place);
    const std::optional<Expr> value = admitted == Truth::no ? std::nullopt : land_.value_at(place);
    if (!value) return;
    if (margin_) {
      const Expr margin = substitute(*margin_, land_.x, place);
      const std::optional<int> sign = sign_of(margin, land_.scope);
      if (sign ? *sign >= 0 : passes_with_slack(enclose(margin))) return;
      if (!sign) return doubt();
    }
    if (admitted != Truth::yes || !enclose(*value).is_real()) return doubt();
    verdict_ = Truth::no;
  }

  void examine(const Box& box) {
    const auto& [from, to] = box;
    if (from > to) return;
    if (from == to) return examine(Expr(from));
    // Across many scales, it is halved in its exponents.
    const Rational half = middle_of({{from}, {to}}).value_or((from + to) / 2);
    const Rational middle = land_.is_whole ? Rational(floor_of(half)) : half;
    const Point all = {{land_.x, Ball::between(Ball(from), Ball(to))}};
    const Point centre = {{land_.x, Ball(middle)}};
    if (holds(domain_, all) == Truth::no) return;
    const RangeBox side = {{land_.x, {RealRange::of(Ball(from)).low, RealRange::of(Ball(to)).high}}};
    const std::optional<RealRange> range = margin_ ? finder_.tight(*margin_, side) : std::nullopt;
    // Where it may not be real, a complex ball bounds those of its values that are.
    const Ball values = range ? Ball::unknown() : enclose(margin_.value_or(land_.f), all);
    if (values.finite() && !values.may_be_real()) return;
    const Ball least = !margin_ ? Ball::unknown() : range ? range->low.ball() : values;
    if (is_nonnegative(least)) return;
    const Ball central = enclose(margin_.value_or(land_.f), centre);
    if (central.finite() && central.is_real() && (!margin_ || central.negative()) &&
        holds(domain_, centre) == Truth::yes) {
      verdict_ = Truth::no;
      return;
    }
    if (range && range->is_smooth && is_in_steps_ && passes_with_slack(least)) return;
    const double size = std::max(all[0].second.log_size(), -static_cast<double>(kNearZeroBits));
    const double narrowness = land_.is_whole ? 0 : size - Ball(Rational(to - from)).log_size();
    if (narrowness > kTinyBits && passes_with_slack(least)) return;
    if (narrowness > kNarrowestBits) return doubt();
    boxes_.emplace_back(from, middle);
    boxes_.emplace_back(land_.is_whole ? Rational(middle + 1) : middle, to);
  }

  const Landscape& land_;
  const std::optional<Summit>& summit_;
  Expr domain_;
  std::optional<Expr> margin_;  // By which the function keeps to the bound.
  bool is_in_steps_ = false;    // The margin is constant wherever it is smooth, so halving does not help.
  RangeFinder finder_;
  Ball slack_;
  bool has_slack_ = false;
  std::deque<Box> boxes_;
  Truth verdict_ = Truth::yes;
};

}  // namespace

Covering nothing_surpasses(const Landscape& land, const std::optional<Summit>& summit) {
  const Precision working(kCoverBits);
  return within(kThorough, [&] { return std::optional(Cover(land, summit).verdict()); }).value_or(Covering());
}

}  // namespace reckon
