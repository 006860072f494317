// Where a function is known to be monotonic, its range is that between its values at the ends. Elsewhere it is a ball.
#include "math/arith/function_ranges.h"

#include <cmath>
#include "math/term/function_parts.h"

namespace reckon {
namespace {

constexpr double kEndless = HUGE_VAL;

struct PieceOfFunctions {
  Heads heads;
  MonotonicPiece piece;
};

constexpr MonotonicPiece kPieceOfLog{0, kEndless, -kEndless, kEndless};
constexpr std::array kMonotonicPieces = std::to_array<PieceOfFunctions>({
    {"log digamma Ei Chi", kPieceOfLog},
    {"sinh asinh erfi Shi", {-kEndless, kEndless, -kEndless, kEndless}},
    {"cbrt lambertw", {0, kEndless, 0, kEndless}},
    {"cbrt", {-kEndless, 0, -kEndless, 0}},
    {"tanh erf", {-kEndless, kEndless, -1, 1}},
    {"erfc", {-kEndless, kEndless, 2, 0}},
    {"cosh", {0, kEndless, 1, kEndless}},
    {"coth", {0, kEndless, kEndless, 1}},
    {"coth", {-kEndless, 0, -1, -kEndless}},
    {"acosh", {1, kEndless, 0, kEndless}},
    {"atanh", {-1, 1, -kEndless, kEndless}},
    {"sin", {-1.5, 1.5, -1, 1}},
    {"cos", {0, 3, 1, -1}},
    {"tan", {-1.5, 1.5, -kEndless, kEndless}},
    {"asin", {-1, 1, -1.6, 1.6}},
    {"acos", {-1, 1, 3.2, 0}},
    {"atan", {-kEndless, kEndless, -1.6, 1.6}},
    {"gamma loggamma", {0, 1.4, kEndless, -1}},
    {"gamma loggamma", {1.5, kEndless, -1, kEndless}},
    {"zeta", {1, kEndless, kEndless, 1}},
    {"Ei", {-kEndless, 0, 0, -kEndless}},
});

std::optional<RealRange> range_by_ball(const Function& function, const std::vector<RealRange>& args) {
  if (function.ball == nullptr || !std::ranges::all_of(args, &RealRange::is_bounded)) return std::nullopt;
  std::vector<Ball> balls;
  for (const RealRange& arg : args) balls.push_back(arg.ball());
  for (const bool analytic : {true, false}) {
    const Ball value =
        analytic && touches(function.cut, balls.back()) ? Ball::unknown() : function.ball(balls, analytic);
    if (!value.finite() || !value.is_real()) continue;
    RealRange range = RealRange::of(value);
    range.is_smooth = analytic && std::ranges::all_of(args, &RealRange::is_smooth);
    return range;
  }
  return std::nullopt;
}

std::optional<RealRange> range_by_piece(const Expr& call, const Function& function, const RealRange& u) {
  const RealRange argument = function.parity == Parity::even ? magnitudes(u) : u;
  for (const auto& [heads, piece] : kMonotonicPieces) {
    if (call.is_among(heads) && piece.covers(argument))
      return piece.image(argument, [&function](const Ball& at) { return function.ball({at}, false); });
  }
  return std::nullopt;
}

RealRange range_of_floor(RealRange u) {
  for (RangeEdge* edge : {&u.low, &u.high}) {
    const bool stays_below = edge == &u.high && edge->is_open && arf_is_int(*edge) != 0;
    arf_floor(*edge, *edge);
    if (stays_below) arf_sub_ui(*edge, *edge, 1, precision(), ARF_RND_CEIL);
    edge->is_open = !edge->is_finite();
  }
  u.is_smooth = u.is_smooth && u.is_point();
  return u;
}

RealRange range_of_sign(const RealRange& u) {
  const auto least = [](const RealRange& v) { return v.is_positive() ? 1.0 : v.weak_sign() > 0 ? 0.0 : -1.0; };
  return {least(u), -least(-u), u.is_smooth && u.excludes_zero()};
}

}  // namespace

std::optional<RealRange> range_of_power(const RealRange& base, const Rational& exponent) {
  if (exponent < 0) {
    const std::optional<RealRange> power = range_of_power(base, Rational(-exponent));
    return power ? std::optional(reciprocals(*power)) : std::nullopt;
  }
  if (exponent == 1) return base;
  constexpr MonotonicPiece kRising{0, kEndless, 0, kEndless};
  const Ball power(exponent);
  const auto raised = [&power](const Ball& at) { return Ball::of(acb_pow, at, power); };
  if (exponent.get_den() != 1) return kRising.covers(base) ? std::optional(kRising.image(base, raised)) : std::nullopt;
  constexpr MonotonicPiece kOdd{-kEndless, kEndless, -kEndless, kEndless};
  const Fmpz count(exponent.get_num());
  const auto multiplied = [&count](const Ball& at) { return Ball::of(acb_pow_fmpz, at, count); };
  RealRange range =
      exponent.get_num() % 2 == 0 ? kRising.image(magnitudes(base), multiplied) : kOdd.image(base, multiplied);
  range.is_smooth = base.is_smooth;
  return range;
}

RealRange range_of_exp(const RealRange& exponent) {
  constexpr MonotonicPiece kPieceOfExp{-kEndless, kEndless, 0, kEndless};
  return kPieceOfExp.image(exponent, [](const Ball& at) { return Ball::of(acb_exp, at); });
}

std::optional<RealRange> range_of_power(const RealRange& base, const RealRange& exponent) {
  if (!kPieceOfLog.covers(base)) return std::nullopt;
  const RealRange range =
      range_of_exp(exponent * kPieceOfLog.image(base, [](const Ball& at) { return Ball::of(acb_log, at); }));
  // A power of 0 is 0 or 1.
  return base.is_positive() ? range : hull_of(range, {0, exponent.is_positive() ? 0.0 : 1.0});
}

std::optional<RealRange> range_of_call(const Expr& call, const std::vector<RealRange>& args) {
  const Function* function = find_function(call);
  if (function == nullptr || args.empty()) return std::nullopt;
  const RealRange& u = args[0];
  if (call.is_call("abs")) return magnitudes(u);
  if (call.is_call("sign")) return range_of_sign(u);
  if (call.is_among("floor ceil")) return call.is_call("floor") ? range_of_floor(u) : -range_of_floor(-u);
  if (call.is_among("min max")) {
    RealRange best = u;
    for (const RealRange& arg : args) best = call.is_call("max") ? greater_of(best, arg) : -greater_of(-best, -arg);
    return best;
  }
  // Balls of Bessel's function grow exponentially with its argument, and this bound lets its slopes narrow them.
  if (call.is_call("besselj") && call[0].is_integer()) {
    RealRange range = common_part(range_by_ball(*function, args).value_or(RealRange::any_value()), {-1, 1});
    range.is_smooth = args[1].is_smooth;
    return range;
  }
  std::optional<RealRange> range = args.size() == 1 ? range_by_piece(call, *function, u) : std::nullopt;
  if (call.is_among("sin cos cosh")) {
    if (!range) range = common_part(range_by_ball(*function, args).value_or(RealRange::any_value()), {-1, 1});
    range->is_smooth = u.is_smooth;
  }
  if (range && range->is_smooth) return range;
  const std::optional<RealRange> ball = range_by_ball(*function, args);
  return range && ball ? common_part(*ball, *range) : range ? range : ball;
}

}  // namespace reckon
