#include "math/asymptotics/oscillation.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/asymptotics/periodic_means.h"
#include "math/kernel/normal_form.h"

namespace reckon {
namespace {

constexpr long kRangeBits = 128;
constexpr long kPiecesOfPeriod = 256;  // The range comes out a few percent too wide.

}  // namespace

Expr Oscillations::phase_of(const Expr& angle, bool is_independent) {
  const auto known = std::ranges::find(phases_, angle, [](const auto& entry) { return entry.second.angle; });
  return (known != phases_.end() ? known
                                 : phases_.emplace(branch_.moving_symbol(kReal), Phase{angle, is_independent}).first)
      ->first;
}

Expr Oscillations::blur(bool is_real) { return *blurs_.insert(branch_.moving_symbol(is_real ? kReal : 0)).first; }

bool Oscillations::has_blur(const Expr& c) const {
  return std::ranges::any_of(blurs_, [&c](const Expr& blur) { return contains(c, blur); });
}

bool Oscillations::varies(const Expr& c) const { return c.has_symbols() && (!phases_in(c).empty() || has_blur(c)); }

Exprs Oscillations::phases_in(const Expr& c) const {
  Exprs found;
  for (const auto& entry : phases_) {
    if (contains(c, entry.first)) found.push_back(entry.first);
  }
  return found;
}

bool Oscillations::are_independent(const Exprs& phases) const {
  return std::ranges::all_of(phases, [this](const Expr& phase) { return phases_.at(phase).is_independent; });
}

bool Oscillations::is_known_zero(const Expr& c) {
  if (!varies(c)) return branch_.is_known_zero(c);
  return reduces_to_zero(c) || branch_.is_known_zero(constant_factor_and_rest(c).first);
}

Expr Oscillations::constant_if_it_is(const Expr& c) const {
  if (!varies(c) || has_blur(c)) return c;
  Substitution start;
  for (const Expr& phase : phases_in(c)) start[phase] = 0;
  const auto value = unless_refused([&] { return std::optional(substitute(c, start)); });
  return value && reduces_to_zero(c - *value) ? *value : c;
}

std::pair<Expr, Expr> Oscillations::constant_factor_and_rest(const Expr& c) const {
  Exprs constant;
  Exprs rest;
  for (const Expr& factor : factors_of(c.is(Kind::add) ? factored(c) : c))
    (varies(factor) ? rest : constant).push_back(factor);
  return {mul(constant), mul(rest)};
}

std::vector<Ball> Oscillations::over_period(const Expr& c) const {
  const Exprs phases = phases_in(c);
  const std::optional<Expr> period = phases.size() == 1 ? period_of_phase(c, phases[0]) : std::nullopt;
  if (!period) return {};
  const Precision working(kRangeBits);
  const Ball width = enclose(abs(*period)) / kPiecesOfPeriod;
  std::vector<Ball> values;
  values.reserve(kPiecesOfPeriod);
  for (long i = 0; i < kPiecesOfPeriod; ++i)
    values.push_back(enclose(c, {{phases[0], Ball::between(i * width, (i + 1) * width)}}));
  return values;
}

Ball Oscillations::range(const Expr& c) const {
  const Precision working(kRangeBits);
  Point point;
  // A wave of a real angle has its whole range, whatever parameters the angle holds.
  const Expr bare = rewrite_down(c, [&](const Expr& part) -> std::optional<Expr> {
    if (!(part.is_exp() || part.is_among("sin cos mod"))) return std::nullopt;
    const Expr angle = part.is_exp() ? expand(part[1] / imaginary_unit()) : part[0];
    const auto is_phase = [this](const Expr& factor) { return phases_.contains(factor); };
    const auto winds = [&](const Expr& term) { return std::ranges::any_of(factors_of(term), is_phase); };
    if (std::ranges::none_of(terms_of(angle), winds) || !unless_refused([&] { return branch_.is_real(angle); }))
      return std::nullopt;
    const Ball own = Ball::between(part.is_call("mod") ? 0 : -1, 1);
    return point.emplace_back(fresh_symbol(0), part.is_exp() ? own + own * Ball::imaginary_unit() : own).first;
  });
  Ball rough = enclose(bare, point);
  if (rough.finite() && !rough.may_be_zero()) return rough;
  const std::vector<Ball> pieces = over_period(c);
  if (pieces.empty()) return rough;
  Ball hull = pieces[0];
  for (const Ball& piece : pieces) acb_union(hull, hull, piece, precision());
  return hull.finite() ? hull : rough;
}

bool Oscillations::is_firm(const Expr& c) {
  if (!varies(c)) return !branch_.is_zero(c);
  const auto [constant, rest] = constant_factor_and_rest(constant_if_it_is(c));
  return !branch_.is_zero(constant) && std::ranges::all_of(factors_of(rest), [this](const Expr& factor) {
    // Each factor is bounded, so its reciprocal stays away from 0.
    const bool is_reciprocal = factor.is_exp() || (factor.is(Kind::pow) && factor[1].known(kNegative));
    return is_reciprocal || !range(factor).may_be_zero();
  });
}

std::optional<int> Oscillations::firm_sign(const Expr& c) {
  const auto [constant, rest] = varies(c) ? constant_factor_and_rest(constant_if_it_is(c)) : std::pair(c, Expr(1));
  const Ball values = range(rest);
  if (!values.is_real() || values.may_be_zero() || !branch_.is_zero(branch_.parts(constant).second))
    return std::nullopt;
  return branch_.sign(branch_.parts(constant).first) * (values.positive() ? 1 : -1);
}

Ball Oscillations::mean(const Expr& c) const {
  const std::vector<Ball> pieces = over_period(c);
  if (pieces.empty()) return Ball::unknown();
  Ball total;
  for (const Ball& piece : pieces) total = total + piece;
  return total / kPiecesOfPeriod;
}

std::vector<Ball> Oscillations::some_values(const Expr& c) const {
  constexpr long kChoices = 24;
  const Exprs phases = phases_in(c);
  if (symbols_of(c).size() != phases.size()) return {};
  const Precision working(kRangeBits);
  std::vector<Ball> values;
  for (long i = 1; i <= kChoices; ++i) {
    Point point;
    for (const Expr& phase : phases) {
      const Exprs rates = frequencies(c, phase);
      // Steps of an irrational number of periods, and another for each phase.
      const Expr turns = i * log(rational(2 * std::ssize(point) + 3, 2));
      const Ball place = enclose(rates.empty() ? turns : turns / rates[0]).real_part();
      point.emplace_back(phase, place.widened(place * Ball::power_of_two(-kRangeBits / 2)));
    }
    if (const Ball value = enclose(c, point); value.finite()) values.push_back(value);
  }
  return values;
}

}  // namespace reckon
