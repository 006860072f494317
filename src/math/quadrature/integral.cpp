// Arb's quadrature bounds its own error on each compact part, and halves the part until it can, so it misses no peak
// and no pole. A singular end at a becomes an infinite one by x = a + 1/z. From a cutoff on, the integral to inf is
// taken from a model of the integrand that holds over all the rest of the range.
#include "math/quadrature/integral.h"

#include <cmath>

#include "math/arith/attempt.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/quadrature/continuation.h"
#include "math/quadrature/periodic_factors.h"
#include "math/quadrature/pieces.h"
#include "math/quadrature/slow_waves.h"

namespace reckon {
namespace {

constexpr long kStartOfATail = 4;           // Its logarithm, and that one's, are positive.
constexpr long kWorkingGuardBits = 40;      // For rounding in the integrand.
constexpr double kSlackBits = 14;           // The errors of Arb's pieces add up.
constexpr int kMostNestedTails = 2;         // The part before a cutoff may have singular places, but theirs may not.
constexpr double kCancellingOrders = 3;     // Near an end, so many powers of the distance may cancel in the integrand,
constexpr double kMostCancelledBits = 200;  // of which all but the first are allowed for only up to this.
constexpr double kMostWidthBits = 1e5;      // Of the ratio of a place to a width.
constexpr double kSmallestScale = -1e9;

class RangeIntegrator {
 public:
  explicit RangeIntegrator(QuadratureGoal goal) : goal_(goal) {}

  Ball over_range(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Exprs& places = {}) {
    if (depth_ >= kMostNestedTails) return over_compact(f, x, low, high);
    Ball total;
    for (const RangePiece& piece : pieces_of_range(f, x, low, high, places)) {
      total = total + over_piece(piece.f, x, piece.low, piece.high);
      if (!total.finite()) break;
    }
    return total;
  }

 private:
  // Later parts need be no more exact than this one.
  Ball noted(Ball part) {
    if (part.finite()) {
      const double own = std::max(goal_.log_tolerance(part), part.log_radius() - 2 * kSlackBits);
      goal_.log_scale = own + static_cast<double>(goal_.bits);
    }
    return part;
  }

  static bool is_regular_at(const Expr& f, const Expr& x, const Expr& place) {
    return enclose(off_branch_cuts(f, x, place), {{x, enclose(place).widened(Ball::power_of_two(-precision()))}}, true)
        .finite();
  }

  Ball over_piece(const Expr& f, const Expr& x, const Expr& low, const Expr& high) {
    if (f == 0) return 0;
    if (is_infinite(low)) return over_piece(substitute(f, x, -x), x, -high, infinity());
    const Expr z = fresh_symbol(kPositive);
    if (is_infinite(high)) {
      // The integrand is likely to be simplest in the distance from a singular end.
      const Expr origin = is_regular_at(f, x, low) ? 0 : low;
      const Expr start = order_of_places(low - origin, kStartOfATail) > 0 ? low : Expr(kStartOfATail);
      const Ball far = over_tail(substitute(f, x, origin + z), z, start).value_or(Ball::unknown());
      return far.finite() ? far + over_piece(f, x, low, origin + start) : far;
    }
    if (order_of_places(low, high) == 0) return 0;
    const Ball width = accurately([&] { return enclose(high - low); }, 2);
    const Expr start = std::max(Expr(kStartOfATail), pow(2, std::lround(-width.log_size()) + 3),
                                [](const Expr& a, const Expr& b) { return a.value() < b.value(); });
    Ball total;
    std::array<Expr, 2> ends = {low, high};
    for (const int side : {1, -1}) {
      Expr& end = ends.at(side > 0 ? 0 : 1);
      if (is_regular_at(f, x, end)) continue;
      // With no model, Arb can still close in on an end at which the integrand is bounded.
      const std::optional<Ball> near = over_tail(substitute(f, x, end + side / z) / (z * z), z, start);
      if (!near) continue;
      total = total + *near;
      end = end + side / start;
    }
    return total.finite() ? total + over_compact(f, x, ends[0], ends[1]) : total;
  }

  Ball over_compact(const Expr& own, const Expr& x, const Expr& low, const Expr& high) {
    const Expr inside = low + (high - low) * rational(379, 1024);  // Off the middle, which is often special.
    const Expr f = off_branch_cuts(own, x, inside);
    // The ends must be known to a share of the width.
    const double spread = std::max(enclose(low).log_size(), enclose(high).log_size()) -
                          accurately([&] { return enclose(high - low); }, 2).log_size();
    const long least = precision() + std::lround(std::clamp(spread, 0.0, kMostWidthBits));
    Ball value = Ball::unknown();
    for (const long bits : {least, least + 2 * goal_.bits}) {
      const Precision working(bits);
      const auto found = adaptive_quadrature(f, x, enclose(low), enclose(high), goal_.bits, goal_.log_tolerance(0));
      if (!found) break;
      value = *found;
      if (value.log_radius() <= goal_.log_tolerance(value) + kSlackBits || own.has_decimals()) break;
    }
    return noted(value);
  }

  Ball up_to_cutoff(const Expr& f, const Expr& z, const Expr& start, const FarPart& far) {
    if (far.cutoff == start) return noted(far.value);
    noted(far.value);
    const double reach = enclose(far.cutoff).log_size();
    const Precision raised(precision() + std::lround(std::min(kCancellingOrders * reach, reach + kMostCancelledBits)));
    const Scoped deeper(depth_, depth_ + 1);
    return far.value + over_range(f, z, start, far.cutoff);
  }

  std::optional<Ball> over_periodic_tail(const Expr& f, const Expr& z, const Expr& start) {
    const std::vector<PeriodicProduct> products = periodic_products(f, z);
    Ball total;
    for (const PeriodicProduct& product : products) {
      std::optional<FarPart> far;
      if (product.period == 0) {
        far = far_part(product.factor * product.amplitude, z, start, goal_);
      } else if (const std::optional<FoldedTail> tail = folded_tail(product, z, start, goal_)) {
        far = {tail->cutoff, tail->value + over_range(tail->folded, z, tail->cutoff, tail->cutoff + product.period)};
      }
      if (!far || !far->value.finite()) return std::nullopt;
      total = total + up_to_cutoff(product.factor * product.amplitude, z, start, *far);
    }
    return products.empty() ? std::nullopt : std::optional(total);
  }

  // Nothing if the integrand has no model that can be integrated.
  std::optional<Ball> over_tail(const Expr& f, const Expr& z, const Expr& start) {
    const std::optional<FarPart> far = far_part(f, z, start, goal_);
    if ((!far || !goal_.is_met_by(far->value)) && depth_ == 0) {
      if (auto by_parts = within(kThorough, [&] { return far_part_by_parts(f, z, start, goal_); }))
        return up_to_cutoff(f, z, start, *by_parts);
      if (auto folded = unless_refused([&] { return over_periodic_tail(f, z, start); })) return folded;
    }
    return far ? std::optional(up_to_cutoff(f, z, start, *far)) : std::nullopt;
  }

  QuadratureGoal goal_;
  int depth_ = 0;
};

// The size that a few values suggest for the integral. It only sets a tolerance.
double suggested_scale(const Expr& f, const Expr& x, const Expr& low, const Expr& high) {
  const Ball from = is_infinite(low) ? (is_infinite(high) ? Ball(0) : enclose(high) - 1) : enclose(low);
  const Ball width = is_infinite(low) || is_infinite(high) ? Ball(1) : enclose(high - low);
  double most = kSmallestScale;
  for (const double share : {0.0001, 0.3817, 0.7131, 0.9999}) {
    const Ball value = width * enclose(f, {{x, from + width * Ball(share)}});
    if (value.finite()) most = std::max(most, value.log_size());
  }
  return most;
}

// Tails start at a fixed place, which should not be many waves out.
Expr unit_of_waves(const Expr& f, const Expr& x) {
  constexpr double kHighestUsualFrequency = 32;
  double fastest = 0;
  for (const Expr& wave : parts_where(f, [](const Expr& e) { return e.is_among("sin cos besselj bessely Si Ci"); })) {
    if (const auto line = slope_and_offset(wave.args().back(), x))
      fastest = std::max(fastest, enclose(line->first).log_size());
  }
  return fastest > std::log2(kHighestUsualFrequency) ? pow(2, -std::lround(std::min(fastest, kMostWidthBits))) : 1;
}

std::optional<Ball> enclose_rising(const Expr& f, const Expr& x, const Expr& low, const Expr& high, long bits,
                                   const Exprs& places, std::optional<double> log_size) {
  const auto at_scale = [&](double log_scale) -> std::optional<Ball> {
    const Ball value = RangeIntegrator({bits, std::max(log_scale, kSmallestScale)}).over_range(f, x, low, high, places);
    return value.finite() ? std::optional(value) : std::nullopt;
  };
  std::optional<Ball> value = at_scale(log_size.value_or(0));
  if (!value || log_size || static_cast<double>(bits - value->accuracy()) < kSlackBits) return value;
  const double scale = value->may_be_zero() ? suggested_scale(f, x, low, high) : value->log_size();
  if (scale > -kSlackBits / 2) return value;
  const std::optional<Ball> finer = within(kExhaustive, [&] { return at_scale(scale); });
  return finer && finer->log_radius() < value->log_radius() ? finer : value;
}

}  // namespace

std::optional<Ball> enclose_integral(const Expr& f, const Expr& x, const Expr& low, const Expr& high, long digits,
                                     const QuadratureHints& hints) {
  const long bits = bits_for(digits);
  const Precision working(bits + kWorkingGuardBits);
  const auto is_place = [](const Expr& end) { return is_infinite(end) || enclose(end).is_real(); };
  if (!is_place(low) || !is_place(high) || !symbols_except(f, x).empty()) return std::nullopt;
  return unless_refused([&]() -> std::optional<Ball> {
    const int way = order_of_places(high, low);
    if (way == 0 || f == 0) return 0;
    const Expr t = fresh_symbol();  // With none of the facts of x, which may be whole.
    const Expr unit = is_infinite(low) || is_infinite(high) ? unit_of_waves(f, x) : 1;
    const auto [constant, own] = split_free_factor(without_complex_parts(unit * substitute(f, x, unit * t)), t);
    const Exprs places = mapped(hints.places, [&unit](const Expr& place) { return place / unit; });
    const Ball factor = way * accurately([&c = constant] { return enclose(c); }, precision());
    if (!factor.finite()) return std::nullopt;
    const std::optional<Ball> value =
        enclose_rising(own, t, (way > 0 ? low : high) / unit, (way > 0 ? high : low) / unit, bits, places,
                       hints.log_size ? std::optional(*hints.log_size - factor.log_size()) : std::nullopt);
    if (!value) return std::nullopt;
    const bool is_real = unless_refused([&] { return is_real_above(substitute(f, x, t), t, way > 0 ? low : high); });
    return is_real ? (factor * *value).real_part() : factor * *value;
  });
}

}  // namespace reckon
