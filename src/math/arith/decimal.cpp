#include "math/arith/decimal.h"

#include <cmath>

#include "math/evidence/zero.h"
#include "math/term/layout.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Rational radius_of(const Ball& real) {
  if (real.log_radius() < -1e200) return 0;
  const double bits = std::max(real.log_radius(), real.log_size() - 4.0 * kMaxDigits);
  return Ball::power_of_two(static_cast<long>(std::ceil(bits))).to_rational();
}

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

// A part that the ball cannot tell from 0 is left out, once it is far below the last digit of the other part.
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

}  // namespace

Expr to_decimal(const Ball& value, long digits) {
  if (acb_is_zero(value) != 0) return 0;
  if (auto decimal = value.finite() ? complex_decimal(value, digits, true) : std::nullopt) return *decimal;
  if (value.log_size() < -20) {
    fail(Fault::unable, "The value is within 1e{} of 0, but is not known to be 0. Raise 'digits'.",
         static_cast<long>(std::max(value.log_size(), -1e15) * 0.301));
  }
  fail(Fault::unable, "Not one digit of the value could be fixed. Raise 'digits', or simplify it first.");
}

Expr certified(const Expr& constant, long digits) {
  if (constant.is_number()) return constant == 0 ? constant : Expr::decimal(constant.value(), 0, digits);
  const long first = bits_for(digits) + 32;
  Ball value;
  for (long bits = first; bits < 8 * first + 300'000 && !context().late(); bits *= 3) {
    const Precision scope(bits);
    value = enclose(constant);
    if (acb_is_zero(value) != 0) return 0;
    if (auto decimal = value.finite() ? complex_decimal(value, digits, false) : std::nullopt) return *decimal;
    if (constant.has_decimals() && bits > first) break;
    if (bits != 3 * first) continue;
    // No precision separates 0, or a value halfway between two decimals, from its neighbours.
    if (value.finite() && value.may_be_zero() && is_zero(constant) == Truth::yes) return 0;
    if (value.is_real() && value.accuracy() > first) {
      const Expr scale = pow(10, digits + 2 - static_cast<long>(value.log_size() * 0.30103));
      const Expr nearest = Expr(floor_of(value.to_rational() * scale.value() + Rational(1, 2))) / scale;
      if (is_zero(constant - nearest) == Truth::yes) return certified(nearest, digits);
    }
  }
  if (!value.finite())
    fail(Fault::unable, "{} has no numerical value in reach. It may be undefined there.", quote(constant));
  return to_decimal(value, digits);
}

Expr with_decimals(const Expr& e, long digits, const Predicate& wanted) {
  const auto inner = [&](const Expr& part) { return with_decimals(part, digits, wanted); };
  if (is_scalar(e) && !e.has_symbols() && !e.has_infinity()) return wanted(e) ? certified(canonical(e), digits) : e;
  if (e.size() == 0 || e.is_call("O") || !wanted(e)) return e;
  if (e.is(Kind::pow)) {
    const Expr base = e.is_exp() ? e[0] : inner(e[0]);
    return Expr::raw(Kind::pow, {base, e[1].is_number() ? e[1] : inner(e[1])});
  }
  if (e.is(Kind::call)) return Expr::raw(Kind::call, mapped(e.args(), inner), e.name());
  Exprs constants;
  Exprs parts;
  for (const Expr& arg : e.is(Kind::add) ? terms_in_reading_order(e) : e.args()) {
    if (arg.has_symbols() || arg.has_infinity()) {
      parts.push_back(inner(arg));
    } else {
      constants.push_back(canonical(arg));
    }
  }
  if (!constants.empty()) {
    const Expr constant = rebuild(e, constants);
    parts.insert(e.is(Kind::mul) ? parts.begin() : parts.end(),
                 constant == -1 && e.is(Kind::mul) ? constant : inner(constant));
  }
  return Expr::raw(e.kind(), parts);
}

Facts facts_of_constant(const Expr& constant) {
  Ball value;
  for (const long bits : {64, 512}) {
    const Precision scope(bits);
    value = enclose(constant);
    if (value.finite() && !value.may_be_zero()) break;
  }
  if (!value.finite()) return 0;
  if (!value.is_real()) return value.may_be_zero() ? 0 : kNonzero;
  return value.positive() ? kPositive : value.negative() ? kNegative : kReal;
}

Expr round_constants(const Expr& e) {
  if (!has_call(e, "floor ceil")) return e;
  return rewrite_up(e, [](const Expr& part) -> Expr {
    if (part.has_symbols() || !(part.is_call("floor") || part.is_call("ceil"))) return part;
    for (long bits = 128; bits < 4'000'000 && !context().late(); bits *= 4) {
      const Precision scope(bits);
      const Ball value = enclose(part);
      if (!value.finite()) break;
      if (acb_is_int(value) != 0) return value.to_rational();
      const Ball inside = enclose(part[0]);
      if (inside.log_radius() > -200) continue;
      const Expr nearest = floor_of(inside.to_rational() + Rational(1, 2));
      if (is_zero(part[0] - nearest) == Truth::yes) return nearest;
      if (inside.log_radius() < -20'000) break;
    }
    return part;
  });
}

}  // namespace reckon
