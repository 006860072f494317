#include "math/arith/aberth.h"

#include <acb_poly.h>

#include <bit>
#include <cmath>
#include <complex>
#include <numbers>

namespace reckon {
namespace {

using Complex = std::complex<double>;

constexpr size_t kLeastDegree = 24;  // Below it, Arb takes milliseconds.
constexpr long kDoubleBits = 53;
constexpr long kSettledBits = 44;       // What a double still holds after the rounding of one step.
constexpr long kFirstGuardBits = 64;    // Enough unless the terms cancel.
constexpr long kMostGuardBits = 16384;  // More than coefficients in reach can cancel; inexact ones never get there.
constexpr long kDiscBits = 32;          // A disc is the degree times wider than the error of its centre.
constexpr double kSkew = 0.7;           // In radians. Starts that are symmetric about the real axis would stay so.

Ball to_ball(Complex z) {
  Ball ball;
  acb_set_d_d(ball, z.real(), z.imag());
  return ball;
}

class Polynomial {
 public:
  explicit Polynomial(const Exprs& coefficients) : coefficients_(coefficients) {}

  // p(z)/p'(z) at an exact z, with an error below 2^-bits of the size of z.
  std::optional<Ball> newton_step(const Ball& z, long bits) {
    for (; guard_bits_ <= kMostGuardBits; guard_bits_ *= 2) {
      const Precision working(bits + guard_bits_);
      enclose_coefficients();
      Ball step =
          Ball::of(acb_poly_evaluate_rectangular, value_, z) / Ball::of(acb_poly_evaluate_rectangular, slope_, z);
      if (step.finite() && step.log_radius() < z.log_size() - static_cast<double>(bits)) return step;
    }
    return std::nullopt;
  }

  bool is_real() const { return acb_poly_is_real(value_) != 0; }

 private:
  void enclose_coefficients() {
    if (enclosed_bits_ >= precision()) return;
    enclosed_bits_ = precision();
    for (size_t k = 0; k < coefficients_.size(); ++k)
      acb_poly_set_coeff_acb(value_, static_cast<slong>(k), enclose(coefficients_[k]));
    acb_poly_derivative(slope_, value_, precision());
  }

  const Exprs& coefficients_;
  Owned<acb_poly_struct, acb_poly_clear> value_{acb_poly_init};
  Owned<acb_poly_struct, acb_poly_clear> slope_{acb_poly_init};
  long enclosed_bits_ = 0;
  long guard_bits_ = kFirstGuardBits;
};

// Each edge of the upper hull of the points (k, log|c_k|) stands for as many roots as it is wide, on one circle.
std::vector<Complex> starting_places(const Exprs& coefficients) {
  struct Corner {
    double degree;
    double height;
    double slope_to(const Corner& next) const { return (next.height - height) / (next.degree - degree); }
  };
  std::vector<Corner> hull;
  for (size_t k = 0; k < coefficients.size(); ++k) {
    if (coefficients[k] == 0) continue;
    const Corner next{static_cast<double>(k), enclose(coefficients[k]).log_size()};
    while (hull.size() > 1 && hull[hull.size() - 2].slope_to(hull.back()) <= hull.back().slope_to(next))
      hull.pop_back();
    hull.push_back(next);
  }
  std::vector<Complex> places;
  for (size_t i = 0; i + 1 < hull.size(); ++i) {
    const long count = std::lround(hull[i + 1].degree - hull[i].degree);
    for (long k = 0; k < count; ++k) {
      const double turn = static_cast<double>(k) / static_cast<double>(count) + hull[i].degree / hull.back().degree;
      places.push_back(std::polar(std::exp2(-hull[i].slope_to(hull[i + 1])), 2 * std::numbers::pi * turn + kSkew));
    }
  }
  return places;
}

std::optional<std::vector<Ball>> rough_roots(Polynomial& polynomial, std::vector<Complex> places) {
  std::vector<bool> settled(places.size());
  // Some tens of rounds are usual. Roots along a line take the most, since the starts must file in from circles.
  for (size_t round = 0; round < 2 * places.size() && std::ranges::count(settled, false) > 0; ++round) {
    for (size_t i = 0; i < places.size(); ++i) {
      if (settled[i]) continue;
      Complex& z = places[i];
      const auto exact_step =
          std::isnormal(std::norm(z)) ? polynomial.newton_step(to_ball(z), kDoubleBits) : std::nullopt;
      if (!exact_step) return std::nullopt;
      Complex repulsion;
      for (const Complex& other : places) {
        if (&other != &z) repulsion += std::conj(z - other) / std::norm(z - other);
      }
      const Complex step = to_complex(*exact_step);
      settled[i] = std::abs(step) < std::ldexp(std::abs(z), -kSettledBits);
      z -= step / (1.0 - step * repulsion);
    }
  }
  if (std::ranges::count(settled, false) > 0) return std::nullopt;
  std::vector<Ball> roots(places.size());
  std::ranges::transform(places, roots.begin(), to_ball);
  return roots;
}

// A box around the disc that holds a root. Each of Newton's steps about doubles the bits that are right.
std::optional<Ball> refined(Polynomial& polynomial, Ball z, size_t degree, long bits) {
  const Precision working(bits + kDiscBits);
  const int most_steps = 2 * std::bit_width(static_cast<unsigned long>(bits));
  for (int steps = 0; steps < most_steps; ++steps) {
    const std::optional<Ball> step = polynomial.newton_step(z, precision());
    if (!step) break;
    Ball box = z;
    Owned<mag_struct, mag_clear> radius(mag_init);
    acb_get_mag(radius, *step * static_cast<long>(degree));
    acb_add_error_mag(box, radius);
    if (box.accuracy() >= bits) return box;
    z = (z - *step).middle();
  }
  return std::nullopt;
}

bool are_disjoint(const std::vector<Ball>& boxes) {
  for (size_t i = 0; i < boxes.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (acb_overlaps(boxes[i], boxes[j]) != 0) return false;
    }
  }
  return true;
}

// Widens the box until it is its own mirror image in the real axis.
void make_symmetric(Ball& box) {
  arb_ptr height = acb_imagref(static_cast<acb_ptr>(box));
  Owned<mag_struct, mag_clear> reach(mag_init);
  arb_get_mag(reach, height);
  arb_zero(height);
  arb_add_error_mag(height, reach);
}

}  // namespace

Complex to_complex(const Ball& ball) { return {ball.to_double(), ball.imaginary_part().to_double()}; }

std::optional<std::vector<Ball>> many_roots(const Exprs& coefficients, long bits, std::vector<Ball> start) {
  if (coefficients.size() <= kLeastDegree || coefficients.front() == 0 || coefficients.back() == 0) return std::nullopt;
  Polynomial polynomial(coefficients);
  auto roots = start.empty() ? rough_roots(polynomial, starting_places(coefficients)) : std::move(start);
  if (!roots || roots->size() + 1 != coefficients.size()) return std::nullopt;
  for (Ball& root : *roots) {
    const std::optional<Ball> box = refined(polynomial, root.middle(), roots->size(), bits);
    if (!box) return std::nullopt;
    root = *box;
  }
  const auto is_on_axis = [&polynomial](const Ball& root) { return root.may_be_real() && polynomial.is_real(); };
  for (Ball& root : *roots) {
    if (is_on_axis(root)) make_symmetric(root);
  }
  if (!are_disjoint(*roots)) return std::nullopt;
  for (Ball& root : *roots) {
    if (is_on_axis(root)) root = root.real_part();
  }
  return roots;
}

}  // namespace reckon
