#include "math/arith/decimal.h"

#include <cmath>

#include "math/arith/fine_detail.h"
#include "math/term/layout.h"
#include "math/term/print.h"

namespace reckon {
namespace {

bool fixes(const Rational& middle, const Rational& radius, long digits) {
  return decimal_digits(middle - radius, digits) == decimal_digits(middle + radius, digits);
}

std::optional<Expr> real_decimal(const Ball& real, long digits, bool fewer_will_do) {
  if (!real.finite() || real.may_be_zero()) return std::nullopt;
  const Rational middle = real.to_rational();
  const Rational radius = radius_of(real);
  if (fewer_will_do) digits = std::min(digits, std::min(real.accuracy(), 4 * kMaxDigits) * 3 / 10);
  for (; digits > 0; --digits) {
    if (fixes(middle, radius, digits)) return Expr::decimal(middle, radius, digits);
    if (!fewer_will_do) break;
  }
  return std::nullopt;
}

}  // namespace

Rational radius_of(const Ball& real) {
  if (real.log_radius() < -1e200) return 0;
  const double bits = std::max(real.log_radius(), real.log_size() - 4.0 * kMaxDigits);
  return Ball::power_of_two(static_cast<long>(std::ceil(bits))).to_rational();
}

std::vector<long> precisions_for(long digits) {
  constexpr long kGuardBits = 32;
  constexpr long kMostCancelledBits = 300'000;  // Besides several times the digits themselves.
  const long first = bits_for(digits) + kGuardBits;
  std::vector<long> precisions;
  for (long bits = first; bits < 8 * first + kMostCancelledBits; bits *= 3) precisions.push_back(bits);
  return precisions;
}

std::optional<Expr> complex_decimal(const Ball& value, long digits, bool fewer_will_do) {
  Exprs terms;
  for (const bool imaginary : {false, true}) {
    const Ball part = imaginary ? value.imaginary_part() : value.real_part();
    const long margin = fewer_will_do ? 20 : 2 * bits_for(digits) + 200;
    if (part.may_be_zero() && part.log_size() < value.log_size() - static_cast<double>(margin)) continue;
    const std::optional<Expr> decimal = real_decimal(part, digits, fewer_will_do);
    if (!decimal) return std::nullopt;
    terms.push_back(imaginary ? Expr::raw(Kind::mul, {*decimal, imaginary_unit()}) : *decimal);
  }
  return terms.size() == 1 ? terms[0] : Expr::raw(Kind::add, terms);
}

Expr to_decimal(const Ball& value, long digits) {
  if (acb_is_zero(value) != 0) return 0;
  if (auto decimal = value.finite() ? complex_decimal(value, digits, true) : std::nullopt) return *decimal;
  if (value.log_size() < -20) {
    fail(Fault::unable, "The value is within 1e{} of 0, but is not known to be 0. Raise 'digits'.",
         static_cast<long>(std::max(value.log_size(), -1e15) * 0.301));
  }
  fail(Fault::unable, "Not one digit of the value could be fixed. Raise 'digits', or simplify it first.");
}

Facts facts_of_constant(const Expr& constant) {
  Ball value;
  for (const long bits : {64, 512}) {
    const Precision working(bits);
    value = enclose(constant);
    if (value.finite() && !value.may_be_zero()) break;
  }
  if (!value.finite()) return 0;
  if (!value.is_real()) return value.may_be_zero() ? 0 : kNonzero;
  const int sign = value.positive() ? 1 : value.negative() ? -1 : sign_in_detail(constant);
  return sign > 0 ? kPositive : sign < 0 ? kNegative : kReal;
}

}  // namespace reckon
