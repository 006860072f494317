// The rest of a model is bounded, and its terms are integrated: powers and logarithms in closed form, and terms with an
// exponential or a wave by parts, again and again, until what is left is small enough to be bounded too.
#include "math/quadrature/tails.h"

#include <cmath>

#include "math/arith/attempt.h"
#include "math/quadrature/modeller.h"

namespace reckon {
namespace {

constexpr long kMostDoublings = 5000;  // Of the start. Quadrature needs a piece for each.
constexpr long kShortestModel = 8;
constexpr long kLongestModel = 48;    // A function of a model takes the cube of its length in steps.
constexpr long kBitsForEachTerm = 7;  // So the usual cutoff is near 2^7.
constexpr long kModelGuardBits = 64;  // For large exponents and angles.
constexpr double kEasyAngle =
    400;  // Quadrature takes a node or two for each radian. Past this, a longer model is tried.
constexpr double kHardestAngle = 5000;
constexpr double kAngleOfAPiece = 8;    // A jump needs one, and so does each doubling.
constexpr double kSpareTailBits = 8;    // The errors of many terms add up.
constexpr long kPartsForEachTerm = 40;  // Each integration by parts may give a term for each part of the exponent.

long next_doubling(long doublings) { return doublings + std::max(1L, doublings / 4); }
Expr doubled(const Expr& start, long doublings) { return start * pow(2, doublings); }

long usual_length(const QuadratureGoal& goal) {
  return std::clamp(goal.bits / kBitsForEachTerm, kShortestModel, kLongestModel);
}

struct PlacedModel {
  TailModel model;
  long doublings;
  Gauge cancellation;
};

std::optional<PlacedModel> earliest_model(Gauges& gauges, const Expr& f, const Expr& z, const Expr& start, long length,
                                          long first) {
  for (long doublings = first; doublings <= kMostDoublings; doublings = next_doubling(doublings)) {
    ModelArithmetic arithmetic(gauges, enclose(doubled(start, doublings)), length);
    Modeller modeller(arithmetic, z);
    auto model = unless_refused([&] { return std::optional(modeller.of(f)); });
    if (model) return PlacedModel{*std::move(model), doublings, modeller.deepest_cancellation()};
    if (!arithmetic.may_start_later()) break;
  }
  return std::nullopt;
}

bool is_integrable(Gauges& gauges, Gauge size) {
  Gauge border = size;  // Over the derivative of the last level that is of use.
  for (Gauge level = Gauges::kVariable; level + 2 < Gauges::kLevels; ++level) border = gauges.product(border, level);
  return gauges.trend(border) < 0;
}

// A term diverges, or the series is in logarithms alone, so that no length would leave a rest that converges.
bool is_hopeless(Gauges& gauges, const TailModel& model) {
  const auto diverges = [&](const ModelTerm& term) {
    return term.wave == Gauges::kOne && !is_integrable(gauges, term.size);
  };
  if (std::ranges::any_of(model.terms, diverges)) return true;
  if (!model.has_rest() || !model.has_waves() || is_integrable(gauges, model.rest_size)) return false;
  const Gauge gain = gauges.quotient(model.rest_size, model.size());
  return gauges.order(gauges.logarithm(gain)[0].gauge, Gauges::kVariable + 1) < 0;
}

Ball integral_of_rest(Gauges& gauges, const TailModel& model, const Ball& from) {
  if (!model.has_rest()) return 0;
  const Ball exact = gauges.integral(model.rest_size, Gauges::kOne, from);
  return model.rest * (exact.finite() ? exact : Ball::between(0, gauges.integral_bound(model.rest_size, from)));
}

// For a term t with t'/t = d + smaller parts, t is the derivative of t/d, less (t/d)*(smaller parts - d'/d).
class TermIntegrator {
 public:
  TermIntegrator(Gauges& gauges, Ball from, const QuadratureGoal& goal)
      : gauges_(gauges), from_(std::move(from)), goal_(goal) {}

  Ball integral(const std::vector<ModelTerm>& terms) {
    for (const ModelTerm& term : terms) pending_[{term.size, term.wave}] = term.factor.value;
    const auto is_smaller = [this](const auto& a, const auto& b) {
      return gauges_.order(a.first.first, b.first.first) < 0;
    };
    for (long left = kPartsForEachTerm * (std::ssize(terms) + usual_length(goal_)); !pending_.empty(); --left) {
      spend_steps(std::ssize(pending_));
      const auto largest = pending_.extract(std::ranges::max_element(pending_, is_smaller));
      take(largest.mapped(), largest.key().first, largest.key().second, left > 0);
      if (!total_.finite()) break;
    }
    return total_;
  }

 private:
  using Terms = std::map<std::pair<Gauge, Gauge>, Ball>;

  const Ball& bound_of(Gauge size) {
    const auto [known, is_new] = bounds_.try_emplace(size);
    if (is_new) known->second = gauges_.integral_bound(size, from_);
    return known->second;
  }

  void take(const Ball& factor, Gauge size, Gauge wave, bool may_go_on) {
    if (acb_is_zero(factor) != 0) return;
    if (const Ball exact = gauges_.integral(size, wave, from_); exact.finite()) {
      total_ = total_ + factor * exact;
      return;
    }
    const Ball bound = upper_size(factor * bound_of(size));
    const bool matters = bound.log_size() > goal_.log_tolerance(total_) - kSpareTailBits;
    if (may_go_on && matters && by_parts(factor, size, wave, bound)) return;
    total_ = total_ + (wave == Gauges::kOne ? factor * Ball::between(0, bound_of(size)) : complex_within(bound));
  }

  // False if that would gain nothing.
  bool by_parts(const Ball& factor, Gauge size, Gauge wave, const Ball& bound) {
    if (gauges_.is_plain(size) && gauges_.is_plain(wave)) return false;
    std::map<Gauge, Ball> slope = gauges_.logarithmic_derivative(size);
    for (const auto& [part, times] : gauges_.logarithmic_derivative(wave))
      slope[part] = slope[part] + times * Ball::imaginary_unit();
    const auto leader = slope.extract(std::ranges::max_element(
        slope, [this](const auto& a, const auto& b) { return gauges_.order(a.first, b.first) < 0; }));
    const Gauge primitive = gauges_.quotient(size, leader.key());
    if (gauges_.trend(primitive) >= 0) return false;
    for (const auto& [part, times] : gauges_.logarithmic_derivative(leader.key())) slope[part] = slope[part] - times;
    const Ball scale = -factor / leader.mapped();
    Terms next;
    Ball next_bound;
    for (const auto& [part, times] : slope) {
      const Gauge own = gauges_.product(primitive, part);
      next_bound = next_bound + upper_size((next[{own, wave}] = scale * times) * bound_of(own));
    }
    if (bound.finite() && !(bound - next_bound).positive()) return false;
    const Ball turn = Ball::of(acb_pow, gauges_.value(wave, from_), Ball::imaginary_unit());
    total_ = total_ + scale * gauges_.value(primitive, from_) * turn;
    for (const auto& [key, times] : next) pending_[key] = pending_[key] + times;
    return true;
  }

  Gauges& gauges_;
  Ball from_;
  const QuadratureGoal& goal_;
  Terms pending_;
  std::map<Gauge, Ball> bounds_;
  Ball total_;
};

// The work of quadrature between two places, in radians. It only steers the choice of a cutoff.
double angle_between(const Expr& f, const Expr& z, const Ball& from, const Ball& to) {
  constexpr Heads kJumping = "floor ceil mod";
  constexpr Heads kSwinging = "sin cos tan cot sec csc Si Ci besselj bessely airyai airybi fresnels fresnelc";
  double most = 0;
  for (const Expr& part : parts_where(f, [&](const Expr& e) {
         return e.has_symbols() && (e.is_among(kJumping | kSwinging) || (e.is_exp() && !e[1].known(kReal)));
       })) {
    Expr angle = part.is_exp() ? part[1] * imaginary_unit() : part.is_among(kJumping) ? part[0] : part.args().back();
    if (part.is_among("airyai airybi")) angle = imaginary_unit() * pow(angle, rational(3, 2));
    if (part.is_among("fresnels fresnelc")) angle = 2 * angle * angle;
    const double turned = std::abs((enclose(angle, {{z, to}}) - enclose(angle, {{z, from}})).to_double());
    most = std::max(most, turned * (part.is_among(kJumping) ? kAngleOfAPiece : 1));
  }
  return most;
}

struct Cutoff {
  FarPart part;
  bool is_met;
  double work;

  bool is_better_than(const Cutoff& other) const {
    if (is_met != other.is_met) return is_met;
    return is_met ? work < other.work : part.value.log_radius() < other.part.value.log_radius();
  }
};

// The first that meets the goal, or else the last that quadrature can reach.
std::optional<Cutoff> best_cutoff(Gauges& gauges, const PlacedModel& placed, const Expr& f, const Expr& z,
                                  const Expr& start, const QuadratureGoal& goal) {
  const TailModel& model = placed.model;
  const bool is_damped = gauges.order(model.size(), gauges.power(Gauges::kVariable, -kMostDoublings)) < 0;
  const auto work_up_to = [&](long doublings) {
    const Ball cutoff = enclose(doubled(start, doublings));
    // Balls see that a denominator is not 0 only on pieces that are as narrow as it is small.
    const double pieces = gauges.is_plain(placed.cancellation)
                              ? (1 / (gauges.value(placed.cancellation, cutoff) * cutoff)).to_double()
                              : 0;
    return is_damped ? 0 : angle_between(f, z, enclose(start), cutoff) + kAngleOfAPiece * pieces;
  };
  Ball size;  // Of the terms, as last seen.
  for (long doublings = placed.doublings;; doublings = next_doubling(doublings)) {
    const long next = next_doubling(doublings);
    const bool is_last = next > kMostDoublings || work_up_to(next) > kHardestAngle;
    const Ball cutoff = enclose(doubled(start, doublings));
    const Ball rest = integral_of_rest(gauges, model, cutoff);
    if (!is_last && doublings > placed.doublings && rest.log_radius() > goal.log_tolerance(size)) continue;
    size = TermIntegrator(gauges, cutoff, goal).integral(model.terms);
    const Ball value = size + rest;
    const bool is_met = goal.is_met_by(value);
    if (!is_met && !is_last) continue;
    if (!value.finite()) return std::nullopt;
    const auto octaves = static_cast<double>(is_damped ? 0 : doublings - placed.doublings);
    return Cutoff{{doubled(start, doublings), value}, is_met, work_up_to(doublings) + kAngleOfAPiece * octaves};
  }
}

}  // namespace

double QuadratureGoal::log_tolerance(const Ball& value) const {
  const double own = value.finite() && value.accuracy() > 1 ? value.log_size() : log_scale;
  return std::max(own, log_scale) - static_cast<double>(bits);
}

std::optional<FarPart> far_part(const Expr& f, const Expr& z, const Expr& start, const QuadratureGoal& goal) {
  const Precision working(goal.bits + kModelGuardBits);
  Gauges gauges;
  std::optional<Cutoff> best;
  std::optional<Gauge> last_rest;
  long first = 0;
  for (long length = usual_length(goal);; length = std::min(2 * length, kLongestModel)) {
    const auto build = [&] { return earliest_model(gauges, f, z, start, length, first); };
    const std::optional<PlacedModel> placed = best ? within(kBrief, build) : build();
    if (!placed || last_rest == placed->model.rest_size) break;
    const TailModel& model = placed->model;
    if (is_hopeless(gauges, model)) break;
    if (!model.has_rest() || is_integrable(gauges, model.rest_size)) {
      auto found = unless_refused([&] { return best_cutoff(gauges, *placed, f, z, start, goal); });
      if (found && (!best || found->is_better_than(*best))) best = std::move(found);
    }
    if ((best && best->is_met && best->work <= kEasyAngle) || length == kLongestModel || !model.has_rest()) break;
    last_rest = model.rest_size;
    first = placed->doublings + 1;  // The bound on the rest is generous where a model only just starts.
  }
  return best ? std::optional(best->part) : std::nullopt;
}

std::optional<FarPowers> far_powers(const Expr& f, const Expr& z, const Expr& start, const QuadratureGoal& goal) {
  const Precision working(goal.bits + kModelGuardBits);
  Gauges gauges;
  const auto placed = earliest_model(gauges, f, z, start, std::min(2 * usual_length(goal), kLongestModel), 1);
  if (!placed) return std::nullopt;
  FarPowers powers;
  for (const ModelTerm& term : placed->model.terms) {
    const std::vector<GaugePart>& parts = gauges.logarithm(term.size);
    if (term.wave != Gauges::kOne || parts.size() != 1 || parts[0].gauge != Gauges::kVariable + 1) return std::nullopt;
    powers.terms.emplace_back(term.factor.value, parts[0].times);
  }
  for (long doublings = placed->doublings; doublings <= kMostDoublings; doublings = next_doubling(doublings)) {
    powers.cutoff = doubled(start, doublings);
    powers.value = upper_size(integral_of_rest(gauges, placed->model, enclose(powers.cutoff)));
    if (powers.value.log_size() <= goal.log_tolerance(0)) return powers;
  }
  return std::nullopt;
}

std::optional<FarSize> far_size(const Expr& f, const Expr& z, const Expr& start) {
  constexpr long kLengthForASize = 3;  // The leading terms may cancel.
  Gauges gauges;
  ModelArithmetic arithmetic(gauges, enclose(start), kLengthForASize);
  return unless_refused([&] {
    const TailModel model = Modeller(arithmetic, z).crude(f);
    const Ball most = upper_size(arithmetic.range(model, model.size()));
    return std::optional(FarSize{most * gauges.supremum(model.size(), arithmetic.start()),
                                 most * gauges.integral_bound(model.size(), arithmetic.start()),
                                 gauges.trend(model.size()) < 0});
  });
}

}  // namespace reckon
