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

struct Roots {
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

  const std::vector<Ball>& at_current_precision() {
    if (bits >= precision()) return balls;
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
    return balls;
  }
};

// Under the list of the coefficients, and under each polynomial that has them.
std::map<Expr, std::shared_ptr<Roots>> kept;

std::shared_ptr<Roots> roots_of(const Exprs& coefficients) {
  if (kept.size() > kMostKept) kept.clear();
  std::shared_ptr<Roots>& roots = kept[list(coefficients)];
  if (!roots) roots = std::make_shared<Roots>(Roots{coefficients});
  return roots;
}

}  // namespace

std::vector<Ball> complex_roots(const Exprs& coefficients) {
  const std::shared_ptr<Roots> roots = roots_of(coefficients);
  spend_steps(roots->steps_to_refine());
  return roots->at_current_precision();
}

Ball nearest_root(const Expr& polynomial, const Ball& place) {
  if (!kept.contains(polynomial)) {
    const Exprs variables = symbols_of(polynomial);
    const auto c = variables.size() == 1 ? coefficients(polynomial, variables[0]) : std::nullopt;
    if (!c) return Ball::unknown();
    kept.emplace(polynomial, roots_of(*c));
  }
  const std::shared_ptr<Roots> roots = kept.at(polynomial);
  count_steps(roots->steps_to_refine());
  const std::vector<Ball>& balls = roots->at_current_precision();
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

void forget_complex_roots() { kept.clear(); }

}  // namespace reckon
