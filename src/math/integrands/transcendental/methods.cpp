#include "math/integrands/transcendental/methods.h"

#include <algorithm>

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/integrands/transcendental/steps.h"

namespace reckon {
namespace transcendental {
namespace {

std::optional<Expr> by_multiplying_out(const Expr& f, const Expr& x, Integrator& integrator) {
  for (const Expr& factor : factors_of(f)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const long power = exponent.small_integer().value_or(0);
    if (!base.is(Kind::add) || power < 1 || is_rational_function(base, x)) continue;
    if (affine(base, x).core.is_among(kPrimitives)) continue;
    const Expr rest = f / factor;
    const auto times = [&rest](const Expr& term) { return term * rest; };
    const Expr sum = power == 1 ? base : expand(factor);
    const std::optional<Expr> found = integral_of_terms(mapped(terms_of(sum), times), x, integrator);
    return found ? std::optional(gathered(*found, x)) : std::nullopt;
  }
  return std::nullopt;
}

bool has_only_waves(const Expr& e, const Expr& x) {
  if (e.is_among(kWaves) && as_line(e[0], x)) return true;
  return e != x && std::ranges::all_of(e.args(), [&x](const Expr& part) { return has_only_waves(part, x); });
}

std::vector<FamilyMethod*> methods_for(const Expr& f, const Expr& x) {
  const auto is_foreign = [&x](const Expr& e) {
    return e.is(Kind::call) && contains(e, x) && !e.is_among(kWaves | kPrimitives | "lambertw");
  };
  if (any_part(f, is_foreign)) return {by_raising_order};
  // The Gauss functions that the terms would need may cancel.
  if (f.is(Kind::add) && holds_call(f, kWaves, x) && holds_call(f, "log", x))
    return {by_logarithm, by_multiplying_out, by_inner_function};
  if (f.is(Kind::add)) return {by_multiplying_out, by_lowering_polynomial, by_inner_function};
  if (holds_call(f, "lambertw", x)) return {by_lambert_function, by_inner_function, by_multiplying_out};
  if (holds_call(f, kPrimitives, x)) {
    return {by_constant_slope, by_inverse_exponential, by_inverse_function,     by_algebraic_exponential,
            by_logarithm,      by_raising_order,       by_exponential_variable, by_inner_power,
            by_primitives,     by_half_angle,          by_inner_function,       by_multiplying_out};
  }
  if (has_only_waves(f, x)) return {by_harmonics, by_inner_function};
  return {by_harmonics,      by_exponential_variable, by_wave_fractions,        by_rational_multiple,
          by_inner_power,    by_roots_of_waves,       by_gauss_in_exponentials, by_lowering_polynomial,
          by_inner_function, by_multiplying_out,      by_lowering_denominator};
}

}  // namespace
}  // namespace transcendental

std::optional<Expr> by_transcendental_family(const Expr& f, const Expr& x, Integrator& integrator) {
  for (FamilyMethod* method : transcendental::methods_for(f, x)) {
    if (auto found = unless_refused([&] { return method(f, x, integrator); })) return found;
  }
  return std::nullopt;
}

}  // namespace reckon
