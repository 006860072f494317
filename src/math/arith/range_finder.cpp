// If f is smooth on a box X that holds c, then f(X) lies in f(c) + f'(X)*(X - c). With c at the end from which f moves
// away, that bounds it on one side even if X or f'(X) is unbounded. The slope's range may be narrowed in the same way.
#include "math/arith/range_finder.h"

#include <cmath>
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/function_ranges.h"
#include "math/arith/polynomial.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

// Their definitions have values wherever they do.
constexpr Heads kRangedByDefinition = "cot sec csc sech csch asec acsc acoth asech acsch factorial harmonic fibonacci";
constexpr size_t kHeaviestFactoredSlope = 200;  // A longer one is slow to factor, and seldom has factors.
constexpr long kStepsOfOperation = 2;
constexpr long kStepsOfElementary = 8;  // For a function's values at both ends.
constexpr long kStepsOfSpecial = 150;
constexpr long kStepsOfSummed = 1000;
constexpr Heads kSummedTermByTerm = "zeta polygamma polylog bessely besselk elliptic_f elliptic_pi";
constexpr Heads kElementary = "log abs sign floor ceil min max cbrt sin cos tan asin acos atan sinh cosh tanh asinh";

// Second derivatives pay for one symbol. With more there are too many.
int order_for(const RangeBox& box) { return box.size() == 1 ? 2 : 1; }

long steps_for_range_of(const Expr& call) {
  return call.is_among(kElementary)         ? kStepsOfElementary
         : call.is_among(kSummedTermByTerm) ? kStepsOfSummed
                                            : kStepsOfSpecial;
}

Truth sign_meets(const Expr& relation, const RealRange& gap) {
  if (relation.is_among("= !=")) {
    const bool is_zero = gap.is_point() && gap.low.sign() == 0;
    return gap.excludes_zero() || is_zero ? truth_of(gap.excludes_zero() == relation.is_call("!=")) : Truth::unknown;
  }
  const RealRange margin = relation.is_among("> >=") ? gap : -gap;
  const bool is_strict = relation.is_among("< >");
  if (is_strict ? margin.is_positive() : margin.low.sign() >= 0) return Truth::yes;
  return (is_strict ? margin.high.sign() <= 0 : margin.is_negative()) ? Truth::no : Truth::unknown;
}

}  // namespace

// One evaluation on one box.
class RangePass {
 public:
  RangePass(RangeFinder& finder, const RangeBox& box, int order) : finder_(finder), box_(box), order_(order) {}

  std::optional<RealRange> of(const Expr& e) {
    spend_steps(kStepsOfOperation);
    if (e.is_number()) return RealRange::of(Ball(e.value()));
    if (e.is(Kind::symbol)) return box_.contains(e) ? std::optional(box_.at(e)) : std::nullopt;
    auto& known = e.has_symbols() ? known_ : finder_.constants_;
    if (const auto found = known.find(e); found != known.end()) return found->second;
    return known[e] = e.has_symbols() ? of_variable(e) : of_constant(e);
  }

 private:
  std::optional<RealRange> of_constant(const Expr& e) {
    const std::optional<RealRange> by_parts = e.size() > 0 ? of_parts(e) : std::nullopt;
    if (by_parts && by_parts->is_smooth) return by_parts;
    const Ball value = enclose(e);
    if (!value.finite() || !value.is_real()) return by_parts;
    return common_part(RealRange::of(value), by_parts.value_or(RealRange::any_value()));
  }

  std::optional<RealRange> of_variable(const Expr& e) {
    const std::optional<RealRange> range = of_parts(e);
    if (!range) return e.is(Kind::call) ? of_balls(e) : std::nullopt;
    // Such a range is what inf - inf and 0*inf give.
    const bool is_indeterminate = !range->is_bounded() && range->low.sign() <= 0 && range->high.sign() >= 0;
    return is_indeterminate && (e.is(Kind::add) || e.is(Kind::mul)) ? finder_.by_slopes(e, *range, box_, order_)
                                                                    : range;
  }

  std::optional<RealRange> of_balls(const Expr& e) const {
    Point balls;
    for (const auto& [x, range] : box_) balls.emplace_back(x, range.ball());
    for (const Expr& call : parts_where(e, [](const Expr& part) { return part.is(Kind::call); }))
      spend_steps(steps_for_range_of(call));
    const Ball value = enclose(e, balls);
    if (!e.known(kReal) && !(value.finite() && value.is_real())) return std::nullopt;
    RealRange range = RealRange::of(value);
    range.is_smooth = false;
    return e.known(kNonnegative) ? common_part(range, {{0, e.known(kNonzero)}, HUGE_VAL}) : range;
  }

  // What a root, a logarithm or a reciprocal is taken of.
  std::optional<RealRange> of_base(const Expr& e) {
    const std::optional<RealRange> range = of(e);
    if (!range || range->low.sign() >= 0 || !finder_.nonnegative_.contains(e)) return range;
    return common_part({range->low, range->high, false}, {0, HUGE_VAL});
  }

  std::optional<RealRange> of_power(const Expr& e) {
    if (!e[1].is_integer()) spend_steps(kStepsOfElementary);
    if (e[1].is_number()) {
      const std::optional<RealRange> base = e[1].is_integer() && e[1].value() > 0 ? of(e[0]) : of_base(e[0]);
      return base ? range_of_power(*base, e[1].value()) : std::nullopt;
    }
    const std::optional<RealRange> exponent = of(e[1]);
    if (exponent && e.is_exp()) return range_of_exp(*exponent);
    const std::optional<RealRange> base = of_base(e[0]);
    return base && exponent ? range_of_power(*base, *exponent) : std::nullopt;
  }

  std::optional<RealRange> of_branches(const Expr& e) {
    std::optional<RealRange> all;
    for (size_t i = 0; i < e.size(); i += 2) {
      const bool is_last = i + 1 == e.size();
      const Truth taken = is_last ? Truth::yes : finder_.holds(e[i], box_);
      if (taken == Truth::no) continue;
      const std::optional<RealRange> own = of(e[is_last ? i : i + 1]);
      if (!own) return std::nullopt;
      all = hull_of(all.value_or(*own), *own);
      if (taken == Truth::yes) break;
    }
    return all;
  }

  std::optional<RealRange> of_definition(const Expr& e) {
    auto& rewritten = finder_.rewritten_;
    if (!rewritten.contains(e)) rewritten.emplace(e, formula(find_function(e)->definition, e.args()));
    return of(rewritten.at(e));
  }

  std::optional<RealRange> of_parts(const Expr& e) {
    if (!is_scalar(e) || e.is_among("root_of hyper")) return std::nullopt;
    if (e.is_call("piecewise")) return of_branches(e);
    if (e.is(Kind::pow)) return of_power(e);
    if (e.is_among(kRangedByDefinition)) return unless_refused([&] { return of_definition(e); });
    std::vector<RealRange> args;
    for (const Expr& arg : e.args()) {
      std::optional<RealRange> own = e.is_call("log") ? of_base(arg) : of(arg);
      if (!own) return std::nullopt;
      args.push_back(*std::move(own));
    }
    if (e.is(Kind::call)) spend_steps(steps_for_range_of(e));
    if (e.is(Kind::call)) return range_of_call(e, args);
    for (size_t i = 1; i < args.size(); ++i) args[0] = e.is(Kind::add) ? args[0] + args[i] : args[0] * args[i];
    return args[0];
  }

  RangeFinder& finder_;
  const RangeBox& box_;
  int order_;
  std::map<Expr, std::optional<RealRange>> known_;
};

std::optional<RealRange> RangeFinder::plain(const Expr& e, const RangeBox& box) {
  return RangePass(*this, box, 0).of(e);
}

std::optional<RealRange> RangeFinder::tight(const Expr& e, const RangeBox& box) {
  const std::optional<RealRange> range = RangePass(*this, box, order_for(box)).of(e);
  return range ? std::optional(by_slopes(e, *range, box, order_for(box))) : range;
}

std::optional<RealRange> RangeFinder::unless_signed(const Expr& e, const RangeBox& box, int order) {
  const std::optional<RealRange> range = RangePass(*this, box, order).of(e);
  return range && !range->excludes_zero() ? by_slopes(e, *range, box, order) : range;
}

const std::optional<Expr>& RangeFinder::slope_of(const Expr& e, const Expr& x, bool in_factors) {
  const std::tuple key(e, x, in_factors);
  if (const auto known = slopes_.find(key); known != slopes_.end()) return known->second;
  return slopes_[key] = unless_refused([&] {
           const Expr slope = derivative(e, x);
           return std::optional(in_factors && slope.weight() <= kHeaviestFactoredSlope ? factored(slope) : slope);
         });
}

RealRange RangeFinder::by_slopes(const Expr& e, RealRange range, const RangeBox& box, int order) {
  if (order == 0 || !range.is_smooth) return range;
  RangeBox slopes;
  bool is_monotonic = false;
  for (const auto& [x, side] : box) {
    if (side.is_point() || !contains(e, x)) continue;
    const std::optional<Expr>& slope = slope_of(e, x, !range.is_bounded());
    const std::optional<RealRange> own = slope ? unless_signed(*slope, box, order - 1) : std::nullopt;
    if (!own || !own->is_smooth) return range;
    is_monotonic = is_monotonic || own->weak_sign() != 0;
    slopes.emplace(x, *own);
  }
  for (const int towards : {-1, 1}) {
    RangeBox centre = box;
    RealRange change;
    for (const auto& [x, slope] : slopes) {
      centre.at(x) = box.at(x).member(towards * slope.weak_sign());
      change = change + slope * (box.at(x) + -centre.at(x));
    }
    const std::optional<RealRange> value = plain(e, centre);
    if (value && value->is_smooth) range = common_part(range, *value + change);
    if (!is_monotonic) break;
  }
  return range;
}

Truth RangeFinder::holds(const Expr& condition, const RangeBox& box) {
  if (condition.is_among("and or")) {
    const Truth decisive = truth_of(condition.is_call("or"));
    Truth outcome = truth_of(condition.is_call("and"));
    for (const Expr& part : condition.args()) {
      const Truth own = holds(part, box);
      if (own == decisive) return own;
      if (own == Truth::unknown) outcome = own;
    }
    return outcome;
  }
  if (condition.is_constant("true") || condition.is_constant("false")) return truth_of(condition.is_constant("true"));
  if (!is_relation(condition) || !std::ranges::all_of(condition.args(), is_scalar) || condition.has_infinity() ||
      condition.has_decimals())
    return Truth::unknown;
  // If the difference is real, one side shows it for both.
  const auto is_real = [](const Expr& side) { return side.known(kReal); };
  if (std::ranges::none_of(condition.args(), is_real) && !plain(condition[0], box)) return Truth::unknown;
  if (!rewritten_.contains(condition)) rewritten_.emplace(condition, condition[0] - condition[1]);
  const std::optional<RealRange> gap = unless_signed(rewritten_.at(condition), box, order_for(box));
  return gap ? sign_meets(condition, *gap) : Truth::unknown;
}

}  // namespace reckon
