// A complex ball from Arb. Arithmetic is at the precision in force, and a result always contains the true value.
#pragma once

#include <algorithm>

#include "base/scoped.h"
#include "math/term/flint_values.h"
#include "math/term/scope.h"
// After FLINT's own.
#include <acb.h>

namespace reckon {

long& precision();  // In bits.

struct Precision : Scoped<long> {
  explicit Precision(long bits) : Scoped(precision(), bits) {}
};

inline long bits_for(long digits) { return digits * 10 / 3 + 10; }

class Ball {
 public:
  Ball() { acb_init(&value_); }
  Ball(int value) : Ball(static_cast<long>(value)) {}
  Ball(long value) : Ball() { acb_set_si(&value_, value); }
  explicit Ball(double value) : Ball() { acb_set_d(&value_, value); }
  explicit Ball(const Rational& value);
  Ball(const Ball& other) : Ball() { acb_set(&value_, other); }
  Ball(Ball&& other) noexcept : Ball() { acb_swap(&value_, other); }
  Ball& operator=(Ball other) noexcept {
    acb_swap(&value_, other);
    return *this;
  }
  ~Ball() { acb_clear(&value_); }

  static Ball unknown();  // Contains everything.
  static Ball imaginary_unit();
  static Ball between(const Ball& low, const Ball& high);
  static Ball power_of_two(long exponent);

  // Applies an Arb function of the form f(result, args..., precision).
  template <typename Function, typename... Args>
  static Ball of(Function function, const Args&... args) {
    Ball result;
    function(result, args..., precision());
    return result;
  }

  operator acb_ptr() { return &value_; }
  operator acb_srcptr() const { return &value_; }
  arb_srcptr re() const { return acb_realref(&value_); }
  arb_srcptr im() const { return acb_imagref(&value_); }
  Ball real_part() const;
  Ball imaginary_part() const;
  Ball middle() const;
  Ball widened(const Ball& error) const;  // By the size of `error`; a real ball stays real.

  bool finite() const { return acb_is_finite(&value_) != 0; }
  bool is_real() const { return acb_is_real(&value_) != 0; }
  bool may_be_real() const { return finite() && arb_contains_zero(im()) != 0; }
  bool may_be_zero() const { return acb_contains_zero(&value_) != 0; }
  bool positive() const { return arb_is_positive(re()) != 0; }  // Of the real part.
  bool negative() const { return arb_is_negative(re()) != 0; }
  long accuracy() const {
    constexpr long kMostBits = 1L << 40;  // Arb gives the largest long for an exact ball, and callers multiply this.
    return std::clamp(acb_rel_accuracy_bits(&value_), -kMostBits, kMostBits);
  }

  // Base-2 logarithms of upper bounds: very negative for 0, very large for a ball that is not finite.
  double log_size() const;
  double log_radius() const;
  double to_double() const { return arf_get_d(arb_midref(re()), ARF_RND_NEAR); }
  Rational to_rational() const;  // The real part of the middle.

 private:
  acb_struct value_;
};

inline Ball operator+(const Ball& a, const Ball& b) { return Ball::of(acb_add, a, b); }
inline Ball operator-(const Ball& a, const Ball& b) { return Ball::of(acb_sub, a, b); }
inline Ball operator*(const Ball& a, const Ball& b) { return Ball::of(acb_mul, a, b); }
inline Ball operator/(const Ball& a, const Ball& b) { return Ball::of(acb_div, a, b); }
inline Ball operator-(const Ball& a) { return Ball::of(acb_neg_round, a); }

// Without these, a ball plus an int could also be read as pointer arithmetic.
Ball operator+(const Ball& a, std::integral auto b) { return a + Ball(b); }
Ball operator+(std::integral auto a, const Ball& b) { return Ball(a) + b; }
Ball operator-(const Ball& a, std::integral auto b) { return a - Ball(b); }

// An array of balls, as Arb's functions take them.
class BallArray {
 public:
  explicit BallArray(size_t size) : size_(static_cast<slong>(size)), data_(_acb_vec_init(size_ + 1)) {}
  ~BallArray() { _acb_vec_clear(data_, size_ + 1); }
  BallArray(const BallArray&) = delete;
  BallArray& operator=(const BallArray&) = delete;

  acb_ptr data() const { return data_; }
  slong size() const { return size_; }
  std::vector<Ball> to_vector() const;

 private:
  slong size_;
  acb_ptr data_;
};

}  // namespace reckon
