// The pieces of a range.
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

Integral along_real_line(const Integral& integral) {
  const auto& [f, x, low, high] = integral;
  const auto is_complex = [](const Expr& e) {
    return e == imaginary_unit() || (e.is(Kind::symbol) && !e.known(kReal));
  };
  if (!any_part(list({low, high}), is_complex) || list({low, high}).has_infinity()) return integral;
  return {substitute(f, x, low + x * (high - low)) * (high - low), x, 0, 1};
}

std::vector<Integral> smooth_pieces(const Integral& whole, const Scope& scope) {
  if (is_proper(whole)) return {whole};
  const Solutions places = break_points(whole.f, whole.x, whole.low, whole.high, scope);
  std::vector<Integral> pieces = split_at(whole, places.values, scope);
  for (Integral& piece : pieces) piece.f = places.complete ? piece.f : whole.f;
  return pieces;
}

}  // namespace reckon
