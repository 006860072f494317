#include "math/areas/integrals/numerical.h"

#include "math/areas/integrals/divergence.h"
#include "math/areas/solving/equation.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/recognize.h"
#include "math/evidence/zero.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kMostQuadratureDigits = 1000;
constexpr long kGuardDigits = 12;
constexpr long kDigitsForMatching = 45;
constexpr long kQuadratureGuardBits = 32;
constexpr double kReachOfDenseNodes = 8;          // Of the rule for an infinite range.
constexpr size_t kHeaviestSearchedForPeaks = 60;  // A longer polynomial is slow to solve.
constexpr long kCheckDigits = 30;
constexpr long kDigitsToShowConvergence = 10;
constexpr long kSpareDigits = 5;
constexpr long kMarginOfAGuess = 64;  // The gap between two approximations may be well below the error of both.
constexpr long kMostDigitsReported = 1000;

// A narrow peak far from 0 would slip between the nodes of a rule for an infinite range.
Exprs far_peaks(const Integral& piece, const Scope& scope) {
  if (!piece.low.has_infinity() && !piece.high.has_infinity()) return {};
  Exprs peaks;
  for (const Expr& power : parts_where(piece.f, [](const Expr& e) { return e.is(Kind::pow) && e.has_symbols(); })) {
    const Expr& inner = contains(power[1], piece.x) ? power[1] : power[0];
    if (!is_polynomial(inner, piece.x) || !is_rational_in_symbols(inner) || inner.weight() > kHeaviestSearchedForPeaks)
      continue;
    const Expr slope = derivative(inner, piece.x);
    for (const Expr& place :
         slope.has_symbols() ? real_zeros(slope, piece.x, piece.low, piece.high, scope).values : Exprs()) {
      if (std::abs(to_double(place)) > kReachOfDenseNodes && place != piece.low && place != piece.high)
        peaks.push_back(place);
    }
  }
  std::ranges::sort(peaks, {}, [](const Expr& place) { return to_double(place); });
  peaks.erase(std::unique(peaks.begin(), peaks.end()), peaks.end());
  return peaks;
}

// No rule reaches them all, and a quick decay can hide even the first from its nodes.
bool has_endless_poles(const Integral& integral) {
  if (!integral.low.has_infinity() && !integral.high.has_infinity()) return false;
  return any_part(in_sines_and_cosines(integral.f), [&integral](const Expr& e) {
    if (!e.is(Kind::pow) || !e[1].known(kNegative) || !e[0].is_among("sin cos") || !e[0][0].known(kReal)) return false;
    return contains(e[0], integral.x) && is_polynomial(e[0][0], integral.x);
  });
}

std::optional<Estimate> quadrature(const Integral& integral, long digits, const Scope& scope) {
  if (integral.low == integral.high) return Estimate::enclosed_by(0);
  if (is_reversed(integral, scope)) return quadrature(reversed(integral), digits, scope);
  if (has_endless_poles(integral)) return std::nullopt;
  const Precision working(bits_for(digits) + kQuadratureGuardBits);
  if (contains(list({integral.low, integral.high}), imaginary_unit())) {  // Along the straight path.
    const Expr span = integral.high - integral.low;
    return integrate_numerically(span * substitute(integral.f, integral.x, integral.low + span * integral.x),
                                 integral.x, 0, 1, digits);
  }
  Estimate total = Estimate::enclosed_by(0);
  for (const Integral& smooth : smooth_pieces(integral, scope)) {
    Exprs places = far_peaks(smooth, scope);
    places.insert(places.begin(), smooth.low);
    places.push_back(smooth.high);
    for (size_t i = 0; i + 1 < places.size(); ++i) {
      const Integral piece{smooth.f, smooth.x, places[i], places[i + 1]};
      const auto part = piece.f == 0 ? Estimate::enclosed_by(0)
                                     : integrate_numerically(piece.f, piece.x, piece.low, piece.high, digits);
      if (!part) return std::nullopt;
      total = total + *part;
    }
  }
  return total;
}

Estimate estimate_of(const Integral& integral, long digits, const Scope& scope) {
  if (!integral.parameters().empty()) {
    fail(Fault::unable, "No closed form was found. For a decimal, give {} a value with 'vars'.",
         quote(integral.parameters()[0]));
  }
  if (scope.digits > kMostQuadratureDigits) fail(Fault::too_large, "Quadrature gives at most 1,000 digits.");
  if (derived_divergence(integral, scope) == Divergence::none) {
    if (auto estimate = quadrature(integral, digits, scope)) return *std::move(estimate);
  }
  fail(Fault::unable, "Quadrature did not converge. The integral may diverge; try splitting the range.");
}

Check compare_with(const Estimate& estimate, const Ball& wanted, long digits) {
  const Precision working(bits_for(2 * digits));
  const Ball& range = estimate.likely_range();
  const Ball allowed = estimate.is_rigorous() ? range : range.widened(kMarginOfAGuess * (range - range.middle()));
  if (!wanted.finite() || (acb_overlaps(allowed, wanted) == 0 && !is_close(allowed, wanted, digits - 2)))
    return refuted();
  const double bits = allowed.may_be_zero() ? -allowed.log_size() : static_cast<double>(allowed.accuracy());
  const auto agreed = static_cast<long>(std::clamp(bits * std::log10(2.0), 0.0, double{kMostDigitsReported}));
  return tested(fmt::format("agrees with {} quadrature to {} digits",
                            estimate.is_rigorous() ? "rigorous" : "high-precision", std::min(agreed, digits)));
}

Ball accurate_value(const Expr& value, long digits) {
  const long bits = bits_for(digits + 2 * kSpareDigits);
  return accurately([&value] { return enclose(value); }, bits, std::max(4096L, 4 * bits));
}

}  // namespace

std::optional<Candidate> by_quadrature(const Integral& integral, const Scope& scope) {
  return to_decimal(estimate_of(integral, scope.digits + kGuardDigits, scope).likely_range(), scope.digits);
}

std::optional<Candidate> by_quadrature_with_conjecture(const Integral& integral, const Scope& scope) {
  const Ball value =
      estimate_of(integral, std::max(scope.digits + kGuardDigits, kDigitsForMatching), scope).likely_range();
  Candidate answer(to_decimal(value, scope.digits));
  answer.remarks.conjecture = conjectured_form(value);
  answer.remarks.note("No closed form was derived, so this is a decimal.");
  return answer;
}

Check check_on_other_nodes(const Integral& integral, const Expr& value, const Scope& scope) {
  if (!integral.parameters().empty() || !is_scalar(value) || value.has_symbols()) return refuted();
  const long digits = value.has_decimals() ? scope.digits + kSpareDigits : kCheckDigits;
  const Expr cut = place_to_cut(integral.low, integral.high);
  const auto first = quadrature({integral.f, integral.x, integral.low, cut}, digits, scope);
  const auto second = first ? quadrature({integral.f, integral.x, cut, integral.high}, digits, scope) : std::nullopt;
  if (!first || !second) return unchecked("quadrature on other nodes did not converge");
  const Precision working(bits_for(2 * digits));
  Check check = compare_with(*first + *second, accurate_value(value, digits), digits);
  if (check.passed()) check.method += ", on other nodes";
  return check;
}

std::optional<Check> check_by_quadrature(const Integral& integral, const Expr& value, const Scope& scope) {
  const auto estimate = quadrature(integral, kCheckDigits, scope);
  if (!estimate) return std::nullopt;
  return compare_with(*estimate, accurate_value(value, kCheckDigits), kCheckDigits);
}

bool has_numerical_value(const Integral& integral, const Scope& scope) {
  return quadrature(integral, kDigitsToShowConvergence, scope).has_value();
}

}  // namespace reckon
