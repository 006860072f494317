#include "math/arith/complex_roots.h"

#include <algorithm>
#include <complex>

#include <cmath>

#include "math/arith/aberth.h"
#include "math/arith/polynomial.h"
#include "math/term/effort.h"
// After FLINT's own.
#include <arb_fmpz_poly.h>

namespace reckon {
namespace {

constexpr size_t kMostKept = 64;  // Polynomials. Sampling goes through many, and returns to none.

constexpr long kBitsInAStep = 256;  // Of one complex product.
constexpr long kSweepsOfArb = 20;   // Its iteration starts from nothing, where ours starts from doubles.

}  // namespace

struct KnownRoots {
  Exprs coefficients;
  long bits = 0;
  std::vector<Ball> balls;
  std::vector<std::complex<double>> rough;  // Of the balls, in their order.

  // Of one sweep, which evaluates the polynomial at each root. None if the roots are sharp enough.
  long steps_to_refine() const {
    if (bits >= precision()) return 0;
    size_t longest = 0;
    for (const Expr& c : coefficients) longest = std::max(longest, c.is_number() ? bits_of(c.value()) : 0);
    return std::ssize(coefficients) * std::ssize(coefficients) *
           (1 + (precision() + static_cast<long>(longest)) / kBitsInAStep);
  }

  void refine() {
    const FmpzPoly polynomial(coefficients);
    if (coefficients.size() < 2 || fmpz_poly_is_squarefree(polynomial) == 0) {
      fail(Fault::bad_input, "root_of takes a polynomial with no repeated factor.");
    }
    if (auto quick = many_roots(coefficients, precision(), balls)) {
      balls = *std::move(quick);
    } else {
      count_steps(kSweepsOfArb * steps_to_refine());
      const BallArray found(coefficients.size() - 1);
      arb_fmpz_poly_complex_roots(found.data(), polynomial, 0, precision());
      balls = found.to_vector();
    }
    bits = precision();
    rough.resize(balls.size());
    std::ranges::transform(balls, rough.begin(), to_complex);
  }
};

namespace {

std::shared_ptr<const KnownRoots> roots_of(const Exprs& coefficients) {
  const auto known = kept_roots().find(list(coefficients));
  return known != kept_roots().end() ? known->second : std::make_shared<const KnownRoots>(KnownRoots{coefficients});
}

// An entry is replaced and never changed, since a copy of the store may share it.
std::shared_ptr<const KnownRoots> at_current_precision(const std::shared_ptr<const KnownRoots>& roots) {
  if (roots->bits >= precision()) return roots;
  const auto refined = std::make_shared<KnownRoots>(*roots);
  refined->refine();
  if (kept_roots().size() > kMostKept) kept_roots().clear();
  return kept_roots()[list(roots->coefficients)] = refined;
}

}  // namespace

KeptRoots& kept_roots() {
  static KeptRoots kept;
  return kept;
}

std::vector<Ball> complex_roots(const Exprs& coefficients) {
  const std::shared_ptr<const KnownRoots> roots = roots_of(coefficients);
  spend_steps(roots->steps_to_refine());
  return at_current_precision(roots)->balls;
}

Ball nearest_root(const Expr& polynomial, const Ball& place) {
  const auto known = kept_roots().find(polynomial);
  std::shared_ptr<const KnownRoots> roots = known == kept_roots().end() ? nullptr : known->second;
  if (!roots || roots->bits < precision()) {
    const Exprs variables = symbols_of(polynomial);
    const auto c = variables.size() == 1 ? coefficients(polynomial, variables[0]) : std::nullopt;
    if (!c) return Ball::unknown();
    roots = roots_of(*c);
    count_steps(roots->steps_to_refine());
    roots = at_current_precision(roots);
    kept_roots()[polynomial] = roots;
  }
  const std::vector<Ball>& balls = roots->balls;
  // Doubles rule out the roots that are plainly farther than another. One that they cannot hold is never ruled out.
  constexpr double kRoundingOfSquares = 1e-24;  // Far above that of doubles, which is 1e-32.
  const std::complex<double> near = to_complex(place);
  double closest = HUGE_VAL;
  for (const std::complex<double>& root : roots->rough) closest = std::fmin(closest, std::norm(root - near));
  const double reach = 4 * closest + kRoundingOfSquares * (1 + std::norm(near));
  const Ball* nearest = nullptr;
  double least = HUGE_VAL;
  for (size_t i = 0; i < balls.size(); ++i) {
    if (std::norm(roots->rough[i] - near) > reach) continue;
    if (const double distance = (balls[i] - place).log_size(); distance < least) {
      least = distance;
      nearest = &balls[i];
    }
  }
  return nearest != nullptr ? *nearest : Ball::unknown();
}

void forget_complex_roots() { kept_roots().clear(); }

}  // namespace reckon
