// The pieces of a range, and quadrature over them.
#include "math/areas/integrals/definite.h"

#include "math/areas/solving/equation.h"
#include "math/arith/critical.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kQuadratureGuardBits = 32;
constexpr double kReachOfDenseNodes = 8;          // Of the rule for an infinite range.
constexpr size_t kHeaviestSearchedForPeaks = 60;  // A longer polynomial is slow to solve.

std::vector<Integral> split_at(const Integral& whole, Exprs places, const Scope& scope) {
  places.insert(places.begin(), whole.low);
  places.push_back(whole.high);
  const std::vector<Substitution> samples = sample_values(whole.parameters(), 1, scope);
  std::vector<Integral> pieces;
  for (size_t i = 0; i + 1 < places.size(); ++i) {
    Substitution inside = samples.empty() ? Substitution() : samples[0];
    inside[whole.x] = substitute(point_between(places[i], places[i + 1]), inside);
    pieces.push_back({smooth_around(whole.f, whole.x, inside), whole.x, places[i], places[i + 1]});
  }
  return pieces;
}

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

}  // namespace

bool is_proper(const Integral& integral) {
  return is_holomorphic_on(integral.f, integral.x, integral.low, integral.high);
}

bool is_reversed(const Integral& integral, const Scope& scope) {
  const auto& [f, x, low, high] = integral;
  if (low == high) return false;
  if (is_infinite(low) || is_infinite(high)) return low == infinity() || high == -infinity();
  return sign_of(high - low, scope) == -1;
}

Integral reversed(const Integral& integral) { return {-integral.f, integral.x, integral.high, integral.low}; }

std::vector<Integral> smooth_pieces(const Integral& whole, const Scope& scope) {
  if (is_proper(whole)) return {whole};
  const Solutions places = break_points(whole.f, whole.x, whole.low, whole.high, scope);
  std::vector<Integral> pieces = split_at(whole, places.values, scope);
  for (Integral& piece : pieces) piece.f = places.complete ? piece.f : whole.f;
  return pieces;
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
    const Exprs peaks = far_peaks(smooth, scope);
    for (const Integral& piece : peaks.empty() ? std::vector{smooth} : split_at(smooth, peaks, scope)) {
      const auto part = piece.f == 0 ? Estimate::enclosed_by(0)
                                     : integrate_numerically(piece.f, piece.x, piece.low, piece.high, digits);
      if (!part) return std::nullopt;
      total = total + *part;
    }
  }
  return total;
}

}  // namespace reckon
