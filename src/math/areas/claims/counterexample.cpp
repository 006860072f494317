// Balls are quick, so they sift the points. Exact arithmetic is asked only where they suspect a failure, and the kernel
// only where that agrees.
#include "math/areas/claims/counterexample.h"

#include <algorithm>
#include "math/areas/claims/blind_spots.h"
#include "math/areas/claims/cuts.h"
#include "math/areas/claims/models.h"
#include "math/areas/claims/points.h"
#include "math/areas/claims/proof.h"
#include "math/areas/claims/remote_points.h"
#include "math/areas/solving/stretches.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/range_finder.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/agreement.h"
#include "math/evidence/sampling.h"
#include "math/language/instances.h"
#include "math/methods/conditions.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr size_t kRoundsOfGlance = 8;  // A claim that is plainly false fails at one of these, before a proof is sought.
constexpr size_t kRoundsBeforeLines = 30;  // A simple counterexample is the best to read.
constexpr size_t kRoundsOfTrial = 250;     // Most pairs of simple values.
constexpr size_t kRoundsOutside = 60;      // Enough for each simple value to come into play.
constexpr int kMostAskedAgain = 6;         // Each runs the claim's ops anew.
constexpr int kMostUnconfirmed = 3;        // If the kernel cannot confirm these, it will not confirm the next.
constexpr long kLeastBits = 256;           // Beyond those that it takes to see the claim's own numbers.
constexpr int kPointsAtMoreBits = 4;       // Sides that differ only far down do so at the first points as well.
constexpr long kMoreBits = 4;              // As a factor.
constexpr long kBitsForEachOfPoint = 2;    // Of a point's own numbers, which may cancel against each other.
constexpr int kMostLooksFarDown = 2 * kFewestForLikely;
constexpr double kBitsOfExactCount = 20;  // A longer exponent gives millions of digits.
constexpr int kMostLongPoints = 2;        // With such an exponent. The range may have no others.
constexpr double kNearlyEqual = -100;     // The log-size of a gap, beside that of its sides, that counts as agreement.

// An op that waits for numbers, or an unknown function.
bool has_no_ball(const Expr& e) {
  return any_part(e, [](const Expr& part) {
    return part.is(Kind::call) && !part.is_among("list = != < <= > >= and or") && find_function(part.name()) == nullptr;
  });
}

long longest_number(const Expr& e) {
  long longest = 0;
  for (const Expr& number : parts_where(e, &Expr::is_number))
    longest = std::max(longest, static_cast<long>(bits_of(number.value())));
  return longest;
}

Expr values_of(const Substitution& point) {
  Exprs values;
  for (const auto& entry : point) values.push_back(entry.second);
  return list(values);
}

class Search {
 public:
  explicit Search(const Assertion& q) : q_(q), claim_(q.condition()), needs_ops_(has_no_ball(claim_)) {
    hunt.sought = call("not", {claim_});
    hunt.scope = q.scope.with_assumptions(q.premises()).assuming(q.counts());
    const Expr all =
        list({claim_, list(hunt.scope.assumptions), list(q.given.hypotheses.with({Role::defined, Role::real}))});
    hunt.symbols = symbols_of(all);
    bits_ = kLeastBits + 2 * longest_number(all);
    for (const Expr& step : has_inequality(claim_) ? Exprs() : branch_choosers(claim_)) branches_.try_emplace(step);
  }

  Hunt hunt;
  Trial trial;

  // Gives whether the search is over.
  bool try_point(const Substitution& point, bool closely) {
    if (!is_allowed_here(point, hunt.scope)) return false;
    const Expr values = values_of(point);
    if (values.has_decimals()) return take_if_confirmed(point);
    const long bits = bits_ + kBitsForEachOfPoint * longest_number(values);
    const Precision working(closely && trial.held < kPointsAtMoreBits ? kMoreBits * bits : bits);
    const Point balls = to_point(point);
    if (closely) note_branches(balls);
    const Truth quick = needs_ops_ ? Truth::unknown : holds(claim_, balls);
    const bool may_be_equal = claim_.is_among("= <= >=") && is_scalar(claim_[0]) && is_scalar(claim_[1]) &&
                              claim_.has_symbols() && !claim_.has_infinity() && !needs_ops_ &&
                              quick == Truth::unknown && gap_at(balls).finite();
    if (quick == Truth::yes || (may_be_equal && !closely)) {
      trial.held += quick == Truth::yes ? 1 : 0;

      return false;
    }
    const Truth same = may_be_equal && are_nearly_equal(balls) ? agree_far_down(point, balls) : Truth::no;
    trial.held += same == Truth::yes ? 1 : 0;
    if (same != Truth::no) return false;
    const bool is_affordable = is_within_exact_reach(point, balls) || ++long_points_ <= kMostLongPoints;
    const Truth truth = is_affordable && has_value_at(point) ? truth_at(claim_, point, q_, {}) : Truth::unknown;
    trial.held += truth == Truth::yes ? 1 : 0;
    // A point that is too far out for exact numbers may still be within the reach of balls.
    if (truth == Truth::unknown && quick == Truth::no && has_real_sides(balls)) trial.seemed_to_fail = true;
    return truth == Truth::no && confirm(point);
  }

  bool try_outside(const Substitution& point) {
    if (!is_allowed_here(point, q_.scope.assuming(q_.counts())) || !is_outside_conditions(q_, point)) return false;
    return take_if_confirmed(point) || ++asked_again_ == kMostAskedAgain;
  }

  // Lines along the symbols cross each branch only if a hinge in several of them is linear in each. Two waves may meet
  // first after any number of periods.
  bool sees_each_branch(const Taker& take) const {
    const auto is_unseen = [](const auto& entry) { return entry.second.size() == 1; };
    if (needs_ops_) return std::ranges::none_of(branches_, is_unseen);
    if (has_cut_in_plane(claim_)) return false;
    Exprs hinges = branch_hinges(claim_);
    std::erase_if(hinges, [this](const Expr& hinge) { return keeps_its_sign(hinge, hunt.scope); });
    const auto is_crossed = [](const Expr& hinge) {
      const Exprs own = symbols_of(hinge);
      return own.size() < 2 ||
             std::ranges::all_of(own, [&hinge](const Expr& x) { return slope_and_offset(hinge, x).has_value(); });
    };
    std::set<Expr> angles;
    for (const Expr& wave : parts_where(list(hinges), [](const Expr& e) { return e.is_among(kCircular); }))
      angles.insert(wave[0]);
    const StretchSamples samples = samples_across_hinges(hinges, hunt.symbols, hunt.scope);
    return std::ranges::none_of(samples.points, take) && samples.unlisted.empty() && angles.size() < 2 &&
           std::ranges::all_of(hinges, is_crossed) && std::ranges::none_of(branches_, is_unseen);
  }

  bool is_instance(const Substitution& point) { return is_allowed_here(point, hunt.scope) && has_value_at(point); }

  bool on_all_points(const Taker& take) const {
    return within(kBrief, [&] { return at_simple_points(hunt, kRoundsBeforeLines, take); }) ||
           within(kBrief, [&] { return along_lines(hunt, take); }) ||
           within(kThorough, [&] { return at_simple_points(hunt, kRoundsOfTrial, take); }) ||
           within(kThorough, [&] { return at_scattered_points(hunt, take); });
  }

  bool at_remote_points(const Taker& take) {
    if (needs_ops_) return is_arithmetical(claim_) && within(kThorough, [&] { return at_rich_numbers(hunt, take); });
    return within(kBrief, [&] { return at_special_arguments(hunt, take); }) ||
           within(kThorough, [&] { return towards_ends(hunt, take, trial.fails_at_end); }) ||
           within(kBrief, [&] { return at_phases_of_waves(hunt, take); }) || in_slivers(hunt, take) ||
           at_solved_points(hunt, take) || within(kBrief, [&] { return around_breaks(hunt, take); });
  }

 private:
  // A point that was seen before is not allowed again.
  bool is_allowed_here(const Substitution& point, const Scope& scope) {
    const Expr values = values_of(point);
    if (values.has_symbols() || !seen_.insert(values).second || !is_allowed(point, {})) return false;
    const auto is_met = [&](const Expr& e) {
      if (has_no_ball(e)) return truth_at(e, point, q_, {}) == Truth::yes;
      return is_allowed(point, {{e}}) || is_met_exactly(e, point);
    };
    const auto is_off_pole = [&point](const Expr& below) {
      return unless_refused([&] { return substitute(below, point) != 0; });
    };
    return std::ranges::all_of(scope.assumptions, is_met) && std::ranges::all_of(q_.denominators(), is_off_pole);
  }

  // As far as balls can tell. An unknown function is taken to have one, and acot(0) has one that they lack.
  bool has_value_at(const Substitution& point) const {
    const Precision working(bits_);
    const Point balls = to_point(point);
    const std::function<bool(const Expr&)> is_finite = [&](const Expr& e) {
      if (is_scalar(e) && !e.has_infinity() && !has_no_ball(e))
        return enclose(e, balls).finite() || unless_refused([&] { return enclose(substitute(e, point)).finite(); });
      return e.is_call("piecewise") || std::ranges::all_of(e.args(), is_finite);
    };
    return is_finite(claim_) && std::ranges::all_of(q_.denominators(), [&](const Expr& below) {
             return has_no_ball(below) || !enclose(below, balls).may_be_zero();
           });
  }

  Ball gap_at(const Point& balls) const { return enclose(claim_[0], balls) - enclose(claim_[1], balls); }

  void note_branches(const Point& balls) {
    for (auto& [step, seen] : branches_) {
      const Ball value = seen.size() > 1 ? Ball::unknown() : enclose(step, balls);
      if (acb_is_int(value) != 0) seen.insert(value.to_double());
    }
  }

  bool are_nearly_equal(const Point& balls) const {
    return gap_at(balls).log_size() < kNearlyEqual + std::max(enclose(claim_[0], balls).log_size(), 0.0);
  }

  // Powers and factorials of rationals are multiplied out.
  bool is_within_exact_reach(const Substitution& point, const Point& balls) const {
    const auto is_too_long = [&](const Expr& count) {
      const auto is_rational = [&point](const Expr& x) { return point.contains(x) && point.at(x).is_number(); };
      const Ball size = count.has_symbols() ? enclose(count, balls) : Ball();
      return size.finite() && size.log_size() > kBitsOfExactCount &&
             std::ranges::all_of(symbols_of(count), is_rational);
    };
    return !any_part(claim_, [&](const Expr& e) {
      if (e.is(Kind::pow)) return !e.is_exp() && e[0] != -1 && is_too_long(e[1]);
      return e.is_among("gamma factorial fibonacci") ? is_too_long(e[0]) : e.is_call("binomial") && is_too_long(e[1]);
    });
  }

  bool has_real_sides(const Point& balls) const {
    const auto is_real = [&balls](const Expr& side) {
      return enclose(side, balls).finite() && enclose(side, balls).is_real();
    };
    return is_relation(claim_) && std::ranges::all_of(claim_.args(), is_real);
  }

  // Many digits are costly, so they are spent only while there are too few points without them.
  Truth agree_far_down(const Substitution& point, const Point& balls) {
    if (depth_of_detail(claim_, balls) <= kShallowDetail) return Truth::yes;
    RangeBox box;
    for (const auto& [x, value] : balls) {
      if (value.is_real()) box.emplace(x, RealRange::of(value));
    }
    const std::optional<RealRange> gap = RangeFinder().plain(claim_[0] - claim_[1], box);
    if (gap && gap->excludes_zero()) return Truth::no;
    if (trial.held >= kFewestForLikely || ++looks_far_down_ > kMostLooksFarDown) return Truth::unknown;
    return agree_in_detail(claim_[0], claim_[1], point);
  }

  bool take_if_confirmed(const Substitution& point) {
    if (unless_refused([&] { return find_proof(is_counterexample(q_, point), {}).has_value(); }))
      trial.counterexample = point;
    return trial.counterexample.has_value();
  }

  bool confirm(const Substitution& point) {
    trial.seemed_to_fail = true;
    return take_if_confirmed(point) || ++unconfirmed_ == kMostUnconfirmed;
  }

  const Assertion& q_;
  Expr claim_;
  bool needs_ops_;
  long bits_ = kLeastBits;
  std::set<Expr> seen_;
  std::map<Expr, std::set<double>> branches_;  // Of an equation: the first two values of each of its choosers.
  int unconfirmed_ = 0;
  int asked_again_ = 0;
  int looks_far_down_ = 0;
  int long_points_ = 0;
};

}  // namespace

bool is_arithmetical(const Expr& claim) {
  const auto is_whole = [](const Expr& e) { return is_scalar(e) && e.known(kInteger); };
  const bool orders = has_call(claim, "< <= > >=");
  return any_part(claim, [&](const Expr& e) {
    if (!e.is(Kind::call) || std::ranges::none_of(symbols_of(e), is_whole)) return false;
    if (e.is_among("floor ceil")) return !is_rational_in_symbols(e[0]);
    if (e.is_among(kCircular)) return orders && !is_rational_in_symbols(e[0] / pi());
    return e.is_among("is_prime mod") || (is_scalar(e) && find_function(e.name()) == nullptr && !e.is_named("sum") &&
                                          !e.is_named("product") && std::ranges::all_of(e.args(), is_whole));
  });
}

std::optional<Substitution> glance_at(const Assertion& q) {
  Search inside(q);
  if (!q.given.hypotheses.with({Role::stated}).empty()) {
    Search outside(q);
    outside.hunt.scope = q.scope;
    // In a result, a symbol may carry the facts that its conditions give it. In the conditions it does not.
    outside.hunt.symbols = symbols_of(list({list(q.premises()), list(outside.hunt.symbols)}));
    outside.hunt.sought = call("not", {call("and", q.given.hypotheses.with({Role::stated}))});
    const Taker take = [&outside](const Substitution& point) { return outside.try_outside(point); };
    if (!at_simple_points(outside.hunt, kRoundsOutside, take))
      within(kThorough, [&] { return along_lines(outside.hunt, take); });
    if (outside.trial.counterexample) return outside.trial.counterexample;
  }
  if (q.given.status() == Status::unchecked) return std::nullopt;
  const Taker take = [&inside](const Substitution& point) { return inside.try_point(point, false); };
  within(kExhaustive, [&] { return at_simple_points(inside.hunt, kRoundsOfGlance, take); });
  return inside.trial.counterexample;
}

const Trial& trial_of(const Assertion& q) {
  if (q.full_trial) return *q.full_trial;
  Search search(q);
  const Taker take = [&search](const Substitution& point) { return search.try_point(point, true); };
  const bool is_over =
      q.given.status() == Status::unchecked || search.on_all_points(take) || at_models(search.hunt, take);
  if (!is_over && !search.hunt.symbols.empty() && !search.at_remote_points(take) && !has_inequality(q.condition())) {
    search.trial.has_unseen_end = !has_no_ball(search.hunt.sought) && has_unseen_end(search.hunt);
    search.trial.has_unseen_branch = !search.sees_each_branch(take);
  }
  return q.full_trial.emplace(search.trial);
}

std::optional<Substitution> find_instance(const Assertion& q) {
  Search search(q);
  search.hunt.sought = boolean(true);
  std::optional<Substitution> found;
  const Taker take = [&](const Substitution& point) {
    if (search.is_instance(point)) found = point;
    return found.has_value();
  };
  if (!within(kBrief,
              [&] { return at_simple_points(search.hunt, kRoundsOfGlance, take) || along_lines(search.hunt, take); }) &&
      !at_models(search.hunt, take))
    search.on_all_points(take);
  return found;
}

}  // namespace reckon
