// Decisions that the printers share: the order of terms, what goes under a fraction bar, the digits of a decimal.
#pragma once

#include "math/term/expr.h"

namespace reckon {

Exprs terms_in_reading_order(const Expr& sum);  // A raw sum keeps its order.

struct Fraction {
  bool negative = false;
  Exprs above;  // Empty for 1.
  Exprs below;
};
Fraction as_fraction(const Expr& e);

struct DecimalDigits {
  bool negative = false;
  std::string mantissa;  // With its point.
  long exponent = 0;     // Of ten.
  friend bool operator==(const DecimalDigits&, const DecimalDigits&) = default;
};
// Rounds to `digits` significant digits. With 0 digits, writes a terminating decimal in full.
DecimalDigits decimal_digits(const Rational& value, long digits);

}  // namespace reckon
