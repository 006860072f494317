// If a and its derivatives tend to 0, the integral of a*exp(s*z) from T to inf is the sum over k < n of
// a^(k)(T)*exp(s*T)/(-s)^(k + 1), plus the integral of a^(n)*exp(s*z)/(-s)^n. Only the size of a^(n) is then needed.
#include "math/quadrature/slow_waves.h"

#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/quadrature/gauges.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kRadiansBeforeParts = 1000;  // The k-th step then gains a factor of about 1000/k.
constexpr long kMostStepsByParts = 60;
constexpr size_t kHeaviestAmplitude = 20'000;

// A derivative would miss it. A complex argument may cross a branch cut.
bool may_jump(const Expr& e) {
  if (!e.has_symbols() || e.is_exp()) return false;
  if (e.is(Kind::pow)) return !e[1].is_integer() && !e[0].known(kReal);
  return e.is_among(kKinks | "re im arg conj atan2") || (e.is(Kind::call) && !e.args().back().known(kReal));
}

// The amplitude of each exponent s. None unless each term has a wave.
std::map<Expr, Expr> amplitudes_of_waves(const Expr& f, const Expr& z) {
  std::map<Expr, Expr> amplitudes;
  for (const Expr& term : terms_of(expand(in_exponentials(f, "sin cos")))) {
    Expr s = 0;
    for (const Expr& factor : factors_of(term)) {
      if (const auto line = factor.is_exp() ? slope_and_offset(factor[1], z) : std::nullopt) s = s + line->first;
    }
    if (!expand(s / imaginary_unit()).known(kReal | kNonzero)) return {};
    Expr& amplitude = amplitudes[s];
    amplitude = amplitude + expand_deep(term * exp(-s * z));
  }
  return amplitudes;
}

std::optional<Ball> wave_by_parts(Expr a, const Expr& s, const Expr& z, const Expr& cutoff,
                                  const QuadratureGoal& goal) {
  const Point place = {{z, enclose(cutoff)}};
  Ball weight = enclose(exp(s * cutoff));
  Ball total;
  for (long k = 0; k < kMostStepsByParts && a.weight() < kHeaviestAmplitude; ++k) {
    const std::optional<FarSize> size = far_size(a, z, cutoff);
    if (!size || !size->fades) break;
    const Ball rest = complex_within(weight * size->integral);
    if (goal.is_met_by(total + rest)) return total + rest;
    weight = -weight / enclose(s);
    total = total + weight * enclose(a, place);
    a = expand(derivative(a, z));
  }
  return std::nullopt;
}

}  // namespace

std::optional<FarPart> far_part_by_parts(const Expr& f, const Expr& z, const Expr& start, const QuadratureGoal& goal) {
  if (any_part(f, may_jump)) return std::nullopt;
  const std::map<Expr, Expr> amplitudes = amplitudes_of_waves(f, z);
  if (amplitudes.empty()) return std::nullopt;
  double slowest = HUGE_VAL;
  for (const auto& entry : amplitudes) slowest = std::min(slowest, enclose(entry.first).log_size());
  FarPart far{start + kRadiansBeforeParts * pow(2, -std::lround(slowest)), 0};
  for (const auto& [s, amplitude] : amplitudes) {
    const std::optional<Ball> own = wave_by_parts(amplitude, s, z, far.cutoff, goal);
    if (!own) return std::nullopt;
    far.value = far.value + *own;
  }
  return far;
}

}  // namespace reckon
