#include "math/methods/rounding.h"

#include "base/failure.h"
#include "math/arith/enclose.h"
#include "math/arith/fine_detail.h"
#include "math/evidence/zero.h"
#include "math/term/algebra.h"
#include "math/term/effort.h"
#include "math/term/layout.h"
#include "math/term/print.h"

namespace reckon {

Expr certified(const Expr& constant, long digits) {
  if (constant.is_number()) return constant == 0 ? constant : Expr::decimal(constant.value(), 0, digits);
  const std::vector<long> precisions = precisions_for(digits);
  const long first = precisions.front();
  Ball value;
  for (const long bits : precisions) {
    check_effort();
    const Precision working(bits);
    value = enclose(constant);
    if (acb_is_zero(value) != 0) return 0;
    if (auto decimal = value.finite() ? complex_decimal(value, digits, false) : std::nullopt) return *decimal;
    if (constant.has_decimals() && bits > first) break;
    if (bits != 3 * first) continue;
    // No precision separates 0, or a value halfway between two decimals, from its neighbours.
    if (value.finite() && value.may_be_zero() && is_zero(constant, {}) == Truth::yes) return 0;
    // Nor is any enough for what is left of a function beside its limit, as in 1 - tanh(10^9).
    if (const Expr split = value.may_be_zero() ? without_saturation(constant) : constant; split != constant)
      return certified(split, digits);
    if (value.is_real() && value.accuracy() > first) {
      const Expr scale = pow(10, digits + 2 - static_cast<long>(value.log_size() * 0.30103));
      const Expr nearest = Expr(floor_of(value.to_rational() * scale.value() + Rational(1, 2))) / scale;
      if (is_zero(constant - nearest, {}) == Truth::yes) return certified(nearest, digits);
    }
  }
  if (!value.finite())
    fail(Fault::unable, "{} has no numerical value in reach. It may be undefined there.", quote(constant));
  return to_decimal(value, digits);
}

Expr map_constants(const Expr& e, const Predicate& wanted, const std::function<Expr(const Expr&)>& change) {
  const auto inner = [&](const Expr& part) { return map_constants(part, wanted, change); };
  if (is_scalar(e) && !e.has_symbols() && !e.has_infinity()) return wanted(e) ? change(canonical(e)) : e;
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

Expr with_decimals(const Expr& e, long digits, const Predicate& wanted) {
  return map_constants(e, wanted, [digits](const Expr& constant) { return certified(constant, digits); });
}

Expr round_constants(const Expr& e) {
  if (!has_call(e, "floor ceil")) return e;
  return rewrite_up(e, [](const Expr& part) -> Expr {
    if (part.has_symbols() || !(part.is_call("floor") || part.is_call("ceil"))) return part;
    for (long bits = 128; bits < 4'000'000; bits *= 4) {
      const Precision working(bits);
      const Ball value = enclose(part);
      if (!value.finite()) break;
      if (acb_is_int(value) != 0) return value.to_rational();
      const Ball inside = enclose(part[0]);
      if (inside.log_radius() > -200) continue;
      const Expr nearest = floor_of(inside.to_rational() + Rational(1, 2));
      // The whole part may cancel exactly, and leave a rest whose sign is plain however small it is.
      const Expr rest = part[0] - nearest;
      if (rest.known(kPositive)) return part.is_call("ceil") ? nearest + 1 : nearest;
      if (rest.known(kNegative)) return part.is_call("ceil") ? nearest : nearest - 1;
      if (is_zero(rest, {}) == Truth::yes) return nearest;
      if (inside.log_radius() < -20'000) break;
    }
    return part;
  });
}

}  // namespace reckon
