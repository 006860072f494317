#include "math/term/ball.h"

#include <cmath>

namespace reckon {
namespace {

double log_of(const mag_struct* bound) {
  if (mag_is_zero(bound) != 0) return -1e300;
  if (mag_is_inf(bound) != 0) return 1e300;
  const double exponent =
      fmpz_bits(MAG_EXPREF(bound)) > 900 ? 1e290 * fmpz_sgn(MAG_EXPREF(bound)) : fmpz_get_d(MAG_EXPREF(bound));
  return exponent + std::log2(static_cast<double>(MAG_MAN(bound))) - MAG_BITS;
}

}  // namespace

long& precision() {
  static long bits = 128;
  return bits;
}

Ball::Ball(const Rational& value) : Ball() {
  if (value.get_den() == 1) {
    acb_set_fmpz(&value_, Fmpz(value.get_num()));
  } else {
    acb_set_fmpq(&value_, Fmpq(value), precision());
  }
}

Ball Ball::unknown() {
  Ball result;
  acb_indeterminate(result);
  return result;
}

Ball Ball::imaginary_unit() {
  Ball result;
  acb_onei(result);
  return result;
}

Ball Ball::between(const Ball& low, const Ball& high) {
  Ball result;
  arb_union(acb_realref(&result.value_), low.re(), high.re(), precision());
  return result;
}

Ball Ball::power_of_two(long exponent) {
  Ball result = 1;
  acb_mul_2exp_si(result, result, exponent);
  return result;
}

Ball Ball::real_part() const {
  Ball result;
  acb_set_arb(result, re());
  return result;
}

Ball Ball::imaginary_part() const {
  Ball result;
  acb_set_arb(result, im());
  return result;
}

Ball Ball::middle() const {
  Ball result;
  acb_get_mid(result, &value_);
  return result;
}

Ball Ball::widened(const Ball& error) const {
  Owned<mag_struct, mag_clear> size(mag_init);
  acb_get_mag(size, error);
  Ball result = *this;
  arb_add_error_mag(acb_realref(&result.value_), size);
  if (!is_real()) arb_add_error_mag(acb_imagref(&result.value_), size);
  return result;
}

double Ball::log_size() const {
  Owned<mag_struct, mag_clear> size(mag_init);
  acb_get_mag(size, &value_);
  return finite() ? log_of(size) : 1e300;
}

double Ball::log_radius() const {
  return finite() ? std::max(log_of(arb_radref(re())), log_of(arb_radref(im()))) : 1e300;
}

Rational Ball::to_rational() const {
  constexpr double kLargestExponent = 3.4e7;
  const double size = real_part().middle().log_size();
  if (arf_is_zero(arb_midref(re())) != 0) return 0;
  if (std::abs(size) > kLargestExponent) {
    fail(Fault::too_large, "The number's exponent is past ten million. Try N(log(x, 10)) on its parts.");
  }
  Fmpq value;
  arf_get_fmpq(value, arb_midref(re()));
  return reckon::to_rational(value);
}

std::vector<Ball> BallArray::to_vector() const {
  std::vector<Ball> balls(size_);
  for (slong i = 0; i < size_; ++i) acb_set(balls[i], data_ + i);
  return balls;
}

}  // namespace reckon
