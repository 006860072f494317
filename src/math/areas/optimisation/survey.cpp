#include "math/areas/optimisation/survey.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include "math/areas/claims/cuts.h"
#include "math/areas/optimisation/proofs.h"
#include "math/areas/optimisation/valleys.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kBitsOfSlack = 67;         // A part in 10^20 of the value.
constexpr long kBitsOfSlackAtZero = 100;  // 10^-30 of the cost's finest detail, where the value is 0.
constexpr long kSmallestBowl = -24;       // As a power of 2 of the size of the place.
constexpr size_t kMostSuspects = 8;
constexpr std::array kReaches = {2L, 64L};  // Beside the size of the best place, for a region that has no bounds.

// By elimination in intervals, each of whose pivots must be positive.
bool is_definite(std::vector<std::vector<RealRange>> m) {
  for (size_t k = 0; k < m.size(); ++k) {
    if (!m[k][k].is_positive()) return false;
    for (size_t i = k + 1; i < m.size(); ++i) {
      const RealRange ratio = m[i][k] * reciprocals(m[k][k]);
      for (size_t j = k + 1; j <= i; ++j) m[i][j] = m[i][j] + -(ratio * m[j][k]);
    }
  }
  return true;
}

// The terms of a sum with an exponential in it, each as its factors, gathered by the variables that they hold.
std::vector<Exprs> in_separate_factors(const Expr& e) {
  std::vector<Exprs> terms;
  if (!any_part(e, &Expr::is_exp)) return terms;
  for (const Expr& term : terms_of(expand(e))) {
    std::map<Expr, Exprs> groups;
    for (const Expr& factor : factors_of(term)) {
      for (const Expr& part :
           factor.is_exp() ? mapped(terms_of(factor[1]), [](const Expr& u) { return exp(u); }) : Exprs{factor})
        groups[list(symbols_of(part))].push_back(part);
    }
    terms.emplace_back();
    for (const auto& group : groups) terms.back().push_back(mul(group.second));
  }
  return terms;
}

Expr constant_term_of(const CostProblem& p) {
  Exprs terms = terms_of(p.cost);
  std::erase_if(terms, [&p](const Expr& term) { return p.varies(term); });
  return add(terms);
}

// In bits, and at most 0. A small term can dig a valley as shallow as its square, as in x^4 + y^4 + x*y/10^40.
double finest_detail_of(const CostProblem& p) {
  Doubles sizes;
  for (const Expr& term : terms_of(p.cost)) {
    Exprs factors = factors_of(term);
    if (std::erase_if(factors, [&p](const Expr& u) { return p.varies(u); }) > 0)
      sizes.push_back(enclose(mul(factors)).log_size());
  }
  return sizes.empty() ? 0 : std::min(2 * std::ranges::min(sizes) - std::ranges::max(sizes), 0.0);
}

// Just below the value, for the cost without its constant term, which must not hide the rest. Nothing if the value is
// not known so closely.
std::optional<Rational> level_below(const CostProblem& p, const Ball& value) {
  const Ball varying = value - enclose(constant_term_of(p));
  const auto slack_of = [&p](const Ball& each) {
    return each.may_be_zero() ? finest_detail_of(p) - kBitsOfSlackAtZero : each.log_size() - kBitsOfSlack;
  };
  const double slack = std::floor(std::min(slack_of(value), slack_of(varying)));
  if (!std::isfinite(slack) || (varying - varying.middle()).log_size() > slack) return std::nullopt;
  return Rational(varying.to_rational() - pow(2, std::lround(slack)).value());
}

class RegionSurvey {
 public:
  RegionSurvey(const CostProblem& p, const Exprs& constraints, const std::optional<Rational>& level)
      : boxed_({relation(">=", p.cost, add(p.variables)), constraints}), constant_(constant_term_of(p)) {
    for (const Expr& x : p.variables) symbols_.push_back(boxed_.whole().find(x)->first);
    in_box_ = p.at(symbols_);
    cost_ = substitute(p.cost - constant_, in_box_);
    separated_ = in_separate_factors(cost_);
    if (level) level_ = RealRange::of(Ball(*level)).high;
  }

  void take(const StationaryPoint& point) {
    const Expr lagrangian = substitute(point.lagrangian - constant_, in_box_);
    Point there;
    for (size_t j = 0; j < symbols_.size(); ++j) there.emplace_back(symbols_[j], point.place[j]);
    if (lagrangian != cost_ && lagrangians_.size() < kMostSuspects) lagrangians_.push_back(lagrangian);
    unless_refused([&] { return find_bowl(lagrangian, there); });
  }

  bool is_bounded() { return is_bounded(boxed_.ranges(boxed_.whole())); }

  bool is_clear() {
    enter(boxed_.whole(), 0);
    while (!open_.empty()) {
      const Open next = open_.top();
      const RangeBox centre = boxed_.ranges(box_at(centre_of(boxed_, next.box)));
      const std::optional<RealRange> there = boxed_.finder().plain(cost_, centre);
      const bool is_better = there && there->is_smooth && arf_cmp(there->high, level_) < 0;
      const std::optional<BoxCut> cut = cut_of(boxed_, next.box, symbols_, next.level);
      if (!cut || (is_better && boxed_.hypotheses_on(centre) != Truth::no)) return false;
      const auto [lower, upper] = boxed_.halves(next.box, cut->x, cut->place);
      open_.pop();
      const size_t level = std::ranges::find(symbols_, cut->x) - symbols_.begin() + 1;
      enter(lower, level);
      enter(upper, level);
    }
    return true;
  }

  std::vector<Doubles> suspects() {
    std::vector<Doubles> places;
    for (; !open_.empty() && places.size() < kMostSuspects; open_.pop())
      places.push_back(in_doubles(substitute(list(symbols_), centre_of(boxed_, open_.top().box)).args()));
    return places;
  }

 private:
  struct Open {
    ExactBox box;
    size_t level;
    double low;
    long order;

    bool operator<(const Open& other) const { return std::pair(low, order) > std::pair(other.low, other.order); }
  };

  static bool is_bounded(const RangeBox& box) {
    return std::ranges::all_of(box, [](const auto& entry) { return entry.second.is_bounded(); });
  }

  // A convex function keeps above its tangent plane, which at the point is flat to far more digits than the slack.
  bool find_bowl(const Expr& lagrangian, const Point& there) {
    if (arf_cmp(RealRange::of(enclose(lagrangian, there)).low, level_) < 0) return false;
    const Exprs slopes = mapped(symbols_, [&](const Expr& x) { return derivative(lagrangian, x); });
    const auto is_flat = [&](const Expr& slope) {
      return enclose(slope, there).log_size() < -2.0 * kBitsOfSlackAtZero;
    };
    if (!std::ranges::all_of(slopes, is_flat)) return false;
    std::vector<Exprs> curvature;
    for (size_t i = 0; i < slopes.size(); ++i) {
      curvature.push_back(mapped({symbols_.begin(), symbols_.begin() + i + 1},
                                 [&](const Expr& x) { return derivative(slopes[i], x); }));
    }
    RangeBox bowl = boxed_.ranges(boxed_.whole());
    for (long scale = 2; !is_convex_on(lagrangian, curvature, bowl); --scale) {
      if (scale < kSmallestBowl) return false;
      for (const auto& [x, value] : there) {
        const Ball reach = Ball::power_of_two(scale + std::lround(std::max(value.log_size(), 0.0)));
        bowl.at(x) = common_part(bowl.at(x), RealRange::of(value.widened(reach)));
      }
    }
    bowls_.push_back(bowl);
    return true;
  }

  bool is_convex_on(const Expr& f, const std::vector<Exprs>& curvature, const RangeBox& box) {
    const auto range_of = [&](const Expr& e) { return boxed_.finder().plain(e, box).value_or(RealRange::any_value()); };
    std::vector<std::vector<RealRange>> ranges;
    for (const Exprs& row : curvature) {
      ranges.emplace_back();
      for (const Expr& entry : row) {
        if (!ranges.back().emplace_back(range_of(entry)).is_smooth) return false;
      }
    }
    return range_of(f).is_smooth && is_definite(std::move(ranges));
  }

  // Far out, x*exp(-x^2) is seen to be small only as a whole, by its slope.
  std::optional<RealRange> by_factors(const RangeBox& box) {
    std::optional<RealRange> sum;
    for (const Exprs& factors : separated_) {
      RealRange product = RealRange::of(1);
      for (const Expr& factor : factors) {
        const std::optional<RealRange> range = boxed_.finder().tight(factor, box);
        if (!range) return std::nullopt;
        product = product * *range;
      }
      sum = sum ? *sum + product : product;
    }
    return sum;
  }

  void enter(const ExactBox& box, size_t level) {
    const RangeBox ranges = boxed_.ranges(box);
    const auto holds_it = [&ranges](const RangeBox& bowl) {
      return std::ranges::all_of(ranges, [&bowl](const auto& entry) {
        const RealRange& outer = bowl.at(entry.first);
        return arf_cmp(outer.low, entry.second.low) <= 0 && arf_cmp(entry.second.high, outer.high) <= 0;
      });
    };
    if (std::ranges::any_of(bowls_, holds_it)) return;
    RangeEdge low = -HUGE_VAL;
    const auto keeps_above = [&](const std::optional<RealRange>& range) {
      if (range && arf_cmp(range->low, low) > 0) low = range->low;
      return arf_cmp(low, level_) >= 0;
    };
    RangeFinder& finder = boxed_.finder();
    if (keeps_above(finder.plain(cost_, ranges)) || boxed_.hypotheses_on(ranges) == Truth::no ||
        keeps_above(finder.tight(cost_, ranges)) || (!is_bounded(ranges) && keeps_above(by_factors(ranges))) ||
        std::ranges::any_of(lagrangians_, [&](const Expr& e) { return keeps_above(finder.tight(e, ranges)); }))
      return;
    open_.push({box, level, arf_get_d(low, ARF_RND_FLOOR), entered_++});
  }

  BoxedGoal boxed_;
  Expr constant_;
  Exprs symbols_;
  Substitution in_box_;
  Expr cost_;
  std::vector<Exprs> separated_;
  RangeEdge level_ = HUGE_VAL;
  Exprs lagrangians_;
  std::vector<RangeBox> bowls_;
  std::priority_queue<Open> open_;
  long entered_ = 0;
};

// Bounds on each variable that are proved to hold wherever the cost is at most a little above the value. Ranges alone
// seldom show that a polynomial grows.
Exprs bounds_of_low_places(const CostProblem& p, const Rational& value, const std::vector<StationaryPoint>& known) {
  double size = 1;
  for (const StationaryPoint& point : known) {
    for (const Ball& x : point.place) size = std::max(size, std::ceil(std::abs(x.to_double())));
  }
  const Expr distance = add(mapped(p.variables, [](const Expr& x) { return pow(x, 2); }));
  const Expr is_low = relation("<=", p.cost, Integer(floor_of(value) + 1));
  for (const long reach : kReaches) {
    const Expr radius = reach * Expr(Rational(size));
    const Goal goal{relation("<=", distance, pow(radius, 2)), Scope{p.constraints}.assuming({is_low}).assumptions};
    const std::optional<Proof> proof = within(kThorough, [&goal] { return by_any_search(goal); });
    if (!proof || !prove(goal.statement, goal.hypotheses, *proof)) continue;
    Exprs bounds;
    for (const Expr& x : p.variables)
      bounds.insert(bounds.end(), {relation(">=", x, -radius), relation("<=", x, radius)});
    return bounds;
  }
  return {};
}

}  // namespace

Survey survey_region(const CostProblem& p, const std::optional<Ball>& value, const std::vector<StationaryPoint>& known,
                     Effort effort) {
  Survey survey;
  std::optional<Rational> level;
  if (value) {
    survey.value = value->to_rational();
    level = level_below(p, *value);
    if (!level) return survey;
  }
  bool is_bounded = true;
  const auto run = [&](const Exprs& constraints, bool is_last) {
    return unless_refused([&] {
      const long bits = precision();
      const Precision working(kBitsOfBoxes);
      RegionSurvey region(p, constraints, level);
      is_bounded = region.is_bounded();
      for (const StationaryPoint& point : known) {
        const Precision finer(bits);
        region.take(point);
      }
      survey.is_clear = within(is_last || is_bounded ? effort : kGlance, [&region] { return region.is_clear(); });
      survey.suspects = region.suspects();
      return survey.is_clear;
    });
  };
  const bool may_bound = value && p.is_algebraic();
  Exprs constraints = p.constraints;
  for (const Expr& x : p.variables) {
    if (p.repeats_in(x)) constraints.insert(constraints.end(), {relation(">=", x, -pi()), relation("<=", x, pi())});
  }
  if (run(constraints, !may_bound) || is_bounded || !may_bound) return survey;
  run(Scope{p.constraints}.assuming(bounds_of_low_places(p, *survey.value, known)).assumptions, true);
  return survey;
}

}  // namespace reckon
