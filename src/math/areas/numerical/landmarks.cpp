#include "math/areas/numerical/landmarks.h"

#include <cmath>
#include <set>
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/real_roots.h"
#include "math/term/derivative.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon::ode {
namespace {

constexpr size_t kStepsOfZeroSearch = 100'000;  // Enough for some 20,000 zeros of a wave.
constexpr long kHighestBroadPower = 12;         // A higher power of a wave is a row of pulses.

Exprs telling_arguments(const Expr& e) {
  if (e.is(Kind::pow)) {
    const std::optional<long> power = e[1].small_integer();
    return power && *power > 0 && *power <= kHighestBroadPower ? Exprs() : e.args();
  }
  if (is_relation(e)) return {e[0] - e[1]};
  if (!e.is(Kind::call) || is_condition(e) || e.is_among("list piecewise sin cos")) return {};
  if (e.is_among("tan sec cot csc")) return {e.is_among("tan sec") ? cos(e[0]) : sin(e[0])};
  if (e.is_call("mod")) return {e[0] / e[1]};
  if (!e.is_among("min max")) return e.args();
  Exprs gaps;
  for (size_t i = 0; i < e.size(); ++i) {
    for (size_t j = 0; j < i; ++j) gaps.push_back(e[i] - e[j]);
  }
  return gaps;
}

class ZeroCollector {
 public:
  ZeroCollector(const Expr& t, Real low, Real high) : t_(t), low_(low), high_(high) {}

  void add_zeros_of(const Expr& e) {
    for (const Expr& factor : factors_of(e)) {
      if (!factor.has_symbols() || factor.known(kNonzero) || factor.is_among(kSteps) || !seen_.insert(factor).second)
        continue;
      if (factor.is_call("abs") || (factor.is(Kind::pow) && factor[1].is_number())) {
        add_zeros_of(factor[0]);
      } else if (const Expr slope = slope_of(factor); !slope.has_symbols() && !has_call(factor, kSteps | "mod")) {
        if (slope != 0) add(to_real(-substitute(factor, t_, 0) / slope));
      } else {
        search(factor);
      }
    }
  }

  void add_turns_of(const Expr& e) {
    // Each branch turns where its own formula does.
    const Exprs choices = parts_where(e, [](const Expr& part) { return part.is_among("piecewise min max abs"); });
    if (choices.empty()) return add_zeros_of(slope_of(e));
    check_effort();
    const Expr& choice = choices.back();
    for (const Expr& branch : choice.is_call("abs") ? Exprs{choice[0], -choice[0]} : choice.args()) {
      if (is_scalar(branch)) add_turns_of(substitute(e, choice, branch));
    }
  }

  // A pulse such as t*exp(-10^6*t) is 0 at the landmark itself. So where the argument changes by 1 in far less than the
  // room between its landmarks, more are put on the flanks.
  void add_flanks_of(const Expr& argument) {
    constexpr Real kNarrow = 0.02L;  // As a share of that room.
    constexpr Real kFarFlank = 8;    // In widths.
    const Real room = (high_ - low_) / static_cast<Real>(places.size() + 1);
    FloatFormulas formulas({t_});
    const Expr slope = slope_of(argument);
    const FloatFormulas::Slot first = formulas.add(slope);
    const FloatFormulas::Slot second = formulas.add(slope_of(slope));
    Vector centres(places.begin(), places.end());
    centres.insert(centres.end(), {low_, high_});
    for (const Real centre : centres) {
      formulas[0] = centre;
      formulas.run(0, formulas.length(), FloatFormulas::Switches::follow);
      const Real width = 1 / (std::abs(formulas[first]) + std::sqrt(std::abs(formulas[second])));
      if (!(width < kNarrow * room)) continue;
      for (const Real widths : {-kFarFlank, Real{-1}, Real{1}, kFarFlank}) add(centre + widths * width);
    }
  }

  void add(Real place) {
    if (place > low_ && place < high_) places.insert(place);
  }

  std::set<Real> places;

 private:
  Expr slope_of(const Expr& e) const {
    return unless_refused([&] { return std::optional(derivative(e, t_)); }).value_or(e);
  }

  // A term that jumps is searched only as far as a small ration goes, since its zeros may fill whole stretches.
  void search(const Expr& e) {
    constexpr size_t kStepsAmongJumps = 5000;
    const bool jumps = has_call(e, kSteps | "mod abs min max");
    const Precision working(2L * std::numeric_limits<Real>::digits);
    const RealRoots zeros = find_real_roots(e, t_, static_cast<double>(low_), static_cast<double>(high_),
                                            jumps ? kStepsAmongJumps : kStepsOfZeroSearch);
    if (!zeros.searched_all && !jumps)
      fail(Fault::unable, "Not all places where {} is 0 were found, so a pulse could be missed. Take a shorter range.",
           quote(e));
    for (const Ball& zero : zeros.simple) add(to_real(refine_root(e, t_, zero)));
    for (const Ball& zero : zeros.doubtful) add(to_real(zero));
  }

  Expr t_;
  Real low_;
  Real high_;
  std::set<Expr> seen_;
};

}  // namespace

Vector landmarks_between(const FirstOrderSystem& system, Real low, Real high, bool with_jumps) {
  ZeroCollector zeros(system.t, low, high);
  const auto is_in_t_alone = [&system](const Expr& e) { return is_scalar(e) && symbols_of(e) == Exprs{system.t}; };
  const Expr slopes = list(system.slopes);
  for (const Expr& part :
       parts_where(slopes, [&system](const Expr& e) { return e.size() > 0 && contains(e, system.t); })) {
    for (const Expr& argument : telling_arguments(part)) {
      if (!is_in_t_alone(argument)) continue;
      ZeroCollector own(system.t, low, high);
      own.add_turns_of(argument);
      const bool is_switch = is_relation(part) || part.is_among(kSteps | "mod abs min max");
      if (!is_switch && !has_call(argument, kSteps | "mod abs min max")) own.add_zeros_of(argument);
      if (!is_switch && (!part.is(Kind::pow) || part[1] == argument)) own.add_flanks_of(argument);
      zeros.places.merge(own.places);
    }
  }
  for (const Expr& critical : with_jumps ? critical_parts(slopes, system.t) : Exprs()) {
    if (is_in_t_alone(critical)) zeros.add_zeros_of(critical);
  }
  for (const Impulse& impulse : system.impulses) zeros.add(impulse.place);
  return {zeros.places.begin(), zeros.places.end()};
}

Exprs centres_of_peaks(const FirstOrderSystem& system) {
  Exprs centres;
  const auto is_square = [](const Expr& e) {
    return e.is(Kind::pow) && (e[1] / 2).is_integer() && e[1].known(kPositive);
  };
  for (const Expr& peak :
       parts_where(list(system.slopes), [](const Expr& e) { return e.is_exp() || e.is_among("sech cosh"); })) {
    if (symbols_except(peak, system.t).empty()) continue;
    if (!peak.is_exp()) centres.push_back(peak[0]);
    for (const Expr& square : parts_where(peak, is_square)) centres.push_back(square[0]);
  }

  return centres;
}

}  // namespace reckon::ode
