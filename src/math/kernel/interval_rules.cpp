// Rules that rest on the ranges of terms over boxes.
#include <algorithm>
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/kernel/boxes.h"
#include "math/kernel/subgoals.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

// Those of an ordering, the greater first.
std::pair<Expr, Expr> ordered_sides(const Expr& e) {
  require_shape(e.is_among("< <= > >=") && is_scalar(e[0]) && is_scalar(e[1]) && is_plain_term(e));
  return e.is_among("> >=") ? std::pair(e[0], e[1]) : std::pair(e[1], e[0]);
}

Expr exceeds(const Expr& a, const Expr& b, bool strictly) { return relation(strictly ? ">" : ">=", a, b); }

bool is_smooth_on(const Expr& e, const RangeBox& box) {
  const std::optional<RealRange> range = RangeFinder().tight(e, box);
  return range && range->is_smooth;
}

// The certificate is a tree, with each node before its parts and the lower part first. A symbol and a place cut a box
// in two. At a leaf, 0 says that ranges settle the box, and 1 leaves it as a goal.
Reduction by_boxes(const Goal& goal, const Exprs& tree) {
  const Precision working(kBitsOfBoxes);
  BoxedGoal boxed(goal);
  Goals left;
  std::vector<ExactBox> waiting = {boxed.whole()};
  for (size_t i = 0; i < tree.size(); ++i) {
    require_shape(!waiting.empty());
    const ExactBox box = std::move(waiting.back());
    waiting.pop_back();
    if (tree[i] == 0) {
      require_shape(boxed.is_settled_on(boxed.ranges(box)));
    } else if (tree[i] == 1) {
      left.push_back(boxed.goal_on(box));
    } else {
      require_shape(i + 1 < tree.size());
      auto [lower, upper] = boxed.halves(box, tree[i], tree[i + 1]);
      waiting.push_back(std::move(upper));
      waiting.push_back(std::move(lower));
      ++i;
    }
  }
  return waiting.empty() ? Reduction(left) : std::nullopt;
}

// The certificate is a symbol and a direction. Across the box that way, the gap starts from a limit that is not
// negative, and does not fall.
Reduction by_rising_gap(const Goal& goal, const Exprs& certificate) {
  const Precision working(kBitsOfBoxes);
  BoxedGoal boxed(goal);
  const auto [greater, lesser] = ordered_sides(boxed.statement());
  ExactBox box = boxed.whole();
  require_shape(certificate.size() == 2 && box.contains(certificate[0]) &&
                (certificate[1] == 1 || certificate[1] == -1));
  auto& [x, side] = *box.find(certificate[0]);
  require_shape(!side.is_point());
  BoxEnd& start = certificate[1] == 1 ? side.low : side.high;
  const bool is_strict = goal.statement.is_among("< >");
  const bool must_rise = is_strict && start.is_open;
  start.is_open = true;
  const RangeBox ranges = boxed.ranges(box);
  const Expr gap = greater - lesser;
  const Expr slope = certificate[1] * derivative(gap, x);
  require_shape(
      is_smooth_on(gap, ranges) && is_smooth_on(slope, ranges) &&
      (greater.known(kReal) || lesser.known(kReal) || RangeFinder().plain(lesser, boxed.ranges(boxed.whole()))));
  const Expr limit = limit_by_continuity(gap, x, start.place, ranges);
  require_shape(!is_infinite(limit));
  ExactBox face = box;
  face.erase(x);
  return Goals{{exceeds(limit, 0, is_strict && !must_rise), bounds_of(face)},
               {exceeds(slope, 0, must_rise), bounds_of(box)}};
}

// Products of real powers of positive terms are in the order of their logarithms.
Reduction by_comparing_logarithms(const Goal& goal, const Exprs& /*certificate*/) {
  const auto [greater, lesser] = ordered_sides(goal.statement);
  Subgoals left(goal);
  const auto logarithm = [&left](const Expr& side) {
    return add(mapped(factors_of(side), [&left](const Expr& factor) {
      const auto [base, exponent] = base_and_exponent(factor);
      left.need_real(exponent);
      left.need(exceeds(base, 0, true));
      return exponent * log(base);
    }));
  };
  const Expr above = logarithm(greater);
  const Expr below = logarithm(lesser);
  left.need(exceeds(above, below, goal.statement.is_among("< >")));
  return left.goals;
}

bool repeats_after(const Expr& e, const Expr& x, const Expr& period) {
  const auto line = e.is_among(kCircular) && contains(e, x) ? slope_and_offset(e[0], x) : std::nullopt;
  if (line) return (line->first * period / (2 * pi())).is_integer();
  return e != x && std::ranges::all_of(e.args(), [&](const Expr& part) { return repeats_after(part, x, period); });
}

// The certificate is a real symbol, and a period of each wave that it is in. It is in nothing else.
Reduction by_single_period(const Goal& goal, const Exprs& certificate) {
  require_shape(certificate.size() == 2 && certificate[0].is(Kind::symbol) && is_plain_term(goal.statement));
  const Exprs symbols = symbols_of(goal.statement);
  const auto x = std::ranges::find(symbols, certificate[0]);
  const Expr& period = certificate[1];
  require_shape(x != symbols.end() && x->known(kReal) && is_scalar(period) && is_plain_term(period) &&
                !period.has_symbols() && period.known(kPositive) && repeats_after(goal.statement, *x, period));
  const Expr angle = Expr::symbol(x->name());
  Goal within_period{substitute(goal.statement, *x, angle), {exceeds(angle, 0, false), exceeds(period, angle, false)}};
  std::ranges::copy_if(goal.hypotheses, std::back_inserter(within_period.hypotheses),
                       [&angle](const Expr& known) { return !contains(known, angle); });
  return Goals{within_period};
}

Reduction by_change_of_sign(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  require_shape(e.size() == 4 && std::ranges::all_of(e.args(), is_scalar) && is_plain_term(e[0]) &&
                e[1].is(Kind::symbol) && e[2].is_number() && e[3].is_number() && e[2].value() < e[3].value());
  const Precision working(kBitsOfBoxes);
  const Expr x = Expr::symbol(e[1].name());
  const Expr curve = substitute(e[0], e[1], x);
  const RealRange low = RealRange::of(Ball(e[2].value()));
  const RealRange high = RealRange::of(Ball(e[3].value()));
  const auto value_at = [&](const RealRange& place) {
    return RangeFinder().plain(curve, {{x, place}}).value_or(RealRange::any_value());
  };
  return closed_if(is_smooth_on(curve, {{x, {low.low, high.high}}}) && (value_at(low) * value_at(high)).is_negative());
}

}  // namespace

Expr changes_sign(const Expr& e, const Expr& x, const Expr& low, const Expr& high) {
  return predicate("changes sign", {e, x, low, high});
}

std::vector<Rule> interval_rules() {
  return {{"subdivision", by_boxes},
          {"rising gap", by_rising_gap},
          {"logarithms", by_comparing_logarithms},
          {"one period", by_single_period},
          {"?changes sign", by_change_of_sign}};
}

}  // namespace reckon
