#include "math/kernel/decimals.h"

#include <algorithm>
#include "math/arith/decimal.h"
#include "math/arith/enclose.h"
#include "math/arith/fine_detail.h"
#include "math/kernel/rule.h"
#include "math/term/algebra.h"
#include "math/term/effort.h"
#include "math/term/layout.h"

namespace reckon {
namespace {

bool part_has_digits(const Ball& part, const Expr& decimal) {
  const Rational middle = part.to_rational();
  const Rational radius = radius_of(part);
  const DecimalDigits shown = decimal_digits(decimal.value(), decimal.digits());
  return decimal.digits() > 0 && decimal_digits(middle - radius, decimal.digits()) == shown &&
         decimal_digits(middle + radius, decimal.digits()) == shown;
}

bool is_enclosed_in_digits(const Expr& constant, const Expr& shown) {
  long digits = 0;
  for (const Expr& part : parts_where(shown, [](const Expr& e) { return e.is(Kind::decimal); }))
    digits = std::max(digits, part.digits());
  return std::ranges::any_of(precisions_for(digits), [&](long bits) {
    check_effort();
    const Precision working(bits);
    const Ball value = enclose(constant);
    return has_digits(value.finite() && value.may_be_zero() ? enclose(without_saturation(constant)) : value, shown);
  });
}

bool is_enclosed_exactly(const Expr& constant, const Expr& number) {
  const auto is_equal = [&] { return acb_is_zero(enclose(constant) - Ball(number.value())) != 0; };
  if (number.is_number()) return is_equal();
  const Precision working(precisions_for(number.digits()).front());
  return is_equal();
}

// Adds the equations that are left to prove, or finds a difference.
bool matches(const Expr& exact, const Expr& rounded, const Goal& goal, Goals& left) {
  if (exact == rounded && exact.digits() == rounded.digits() && (exact.size() == 0 || !exact.has_decimals()))
    return true;
  if (is_scalar(rounded) && !rounded.has_symbols() && !rounded.has_infinity()) {
    // No enclosure tells 0, or a value halfway between two decimals, from its neighbours.
    const bool is_exact =
        rounded.is_number() || (rounded.is(Kind::decimal) && rounded.radius() == 0 && exact.size() > 0);
    if (exact.is_number() && rounded.is(Kind::decimal))
      return decimal_digits(exact.value(), rounded.digits()) == decimal_digits(rounded.value(), rounded.digits());
    if (is_exact && is_enclosed_exactly(canonical(exact), rounded)) return true;
    if (is_exact) left.push_back(goal.with(equation(canonical(exact), rounded.value())));
    return is_exact || is_enclosed_in_digits(canonical(exact), rounded);
  }
  if (exact.kind() != rounded.kind() || exact.name() != rounded.name() || exact.size() != rounded.size()) return false;
  for (size_t i = 0; i < exact.size(); ++i) {
    if (!matches(exact[i], rounded[i], goal, left)) return false;
  }
  return true;
}

Reduction by_rounding(const Goal& goal, const Exprs& certificate) {
  const Expr& exact = goal.statement[0];
  const Expr& regrouped = certificate.empty() ? exact : certificate[0];
  Goals left;
  if (canonical(regrouped) != canonical(exact) || !matches(regrouped, goal.statement[1], goal, left))
    return std::nullopt;
  return left;
}

}  // namespace

Expr rounds_to(const Expr& exact, const Expr& rounded) { return predicate("rounds to", {exact, rounded}); }

bool has_digits(const Ball& value, const Expr& shown) {
  std::optional<Expr> real;
  std::optional<Expr> imaginary;
  for (const Expr& term : terms_of(shown)) {
    const bool is_imaginary = term.is(Kind::mul) && term.size() == 2 && term[1] == imaginary_unit();
    std::optional<Expr>& slot = is_imaginary ? imaginary : real;
    if (slot || !(is_imaginary ? term[0] : term).is(Kind::decimal)) return false;
    slot = is_imaginary ? term[0] : term;
  }
  const Expr& given = real ? *real : *imaginary;
  const double last_digit = value.log_size() - static_cast<double>(given.digits()) * std::log2(10.0);
  const auto is_right = [last_digit](const Ball& part, const std::optional<Expr>& decimal) {
    return decimal ? !part.may_be_zero() && part_has_digits(part, *decimal) : part.log_size() < last_digit;
  };
  return value.finite() && is_right(value.real_part(), real) && is_right(value.imaginary_part(), imaginary);
}

std::vector<Rule> decimal_rules() { return {{"?rounds to", by_rounding}}; }

}  // namespace reckon
