// x beside roots of waves. The root of a perfect power is that power's base times a factor whose derivative is 0.
#include <algorithm>

#include "math/arith/polynomial.h"
#include "math/integrands/common/wave_form.h"
#include "math/integrands/transcendental/steps.h"
#include "math/term/derivative.h"

namespace reckon::transcendental {
namespace {

// 1 + cos(u) and its kin are squares of a wave of half the angle.
std::optional<Expr> half_angle_wave(const WaveForm& waves) {
  const bool is_sine = contains(waves.form, waves.s);
  const std::optional<Affine> line = as_line(waves.form, is_sine ? waves.s : waves.c);
  if (!line || line->offset == 0) return std::nullopt;
  const Expr unit = is_sine && waves.sign == -1 ? imaginary_unit() : Expr(1);
  const Expr sign = cancel(line->scale / (unit * line->offset));
  if (sign != 1 && sign != -1) return std::nullopt;
  const Expr angle = waves.angle / 2 - (is_sine ? waves.sign * unit * pi() / 4 : 0);
  return waves.wave(sign == 1 ? "cos" : "sin", angle);
}

std::optional<Expr> without_root(const Expr& radical, const Expr& x) {
  const std::optional<WaveForm> waves = wave_form(radical[0], x);
  if (!waves || contains(waves->form, x)) return std::nullopt;
  if (const std::optional<Expr> half = half_angle_wave(*waves))
    return (2 * radical[1]).is_integer() ? std::optional(pow(*half, 2 * radical[1])) : std::nullopt;
  Exprs factors;
  for (const Expr& factor : factors_of(waves->form)) {
    if (!contains(factor, waves->s) && !contains(factor, waves->c)) continue;
    const auto [base, exponent] = base_and_exponent(factor);
    if (!base.is(Kind::symbol) || !(exponent * radical[1]).is_integer()) return std::nullopt;
    factors.push_back(pow(base, exponent * radical[1]));
  }
  return waves->in_waves(mul(factors));
}

}  // namespace

std::optional<Expr> by_roots_of_waves(const Expr& f, const Expr& x, Integrator& integrator) {
  const auto [roots, rest] = split_factors(f, [&x](const Expr& e) { return is_radical(e, x) && !is_algebraic(e, x); });
  if (roots == 1) return std::nullopt;
  Expr plain = 1;
  for (const Expr& radical : factors_of(roots)) {
    const std::optional<Expr> found = without_root(radical, x);
    if (!found) return std::nullopt;
    plain = plain * *found;
  }
  const std::optional<Expr> found = integrator.integral(plain * rest, x);
  return found ? std::optional(with_tangents(scaled(roots / plain, *found, x))) : std::nullopt;
}

// Parts, for a polynomial that all terms share, if the integral of its cofactor is no harder than the cofactor.
std::optional<Expr> by_lowering_polynomial(const Expr& f, const Expr& x, Integrator& integrator) {
  std::map<Expr, Exprs> cofactors;
  for (const Expr& term : terms_of(f)) {
    const auto [constant, bound] = split_free_factor(term, x);
    const auto [polynomial, rest] = split_factors(bound, [&x](const Expr& e) { return is_polynomial(e, x); });
    cofactors[polynomial].push_back(constant * rest);
  }
  const auto highest = std::ranges::max_element(
      cofactors, {}, [&x](const auto& entry) { return coefficients(entry.first, x).value_or(Exprs()).size(); });
  const Expr polynomial = highest->first;
  const Expr cofactor = add(highest->second);
  if (polynomial == 1 || std::ssize(coefficients(polynomial, x).value_or(Exprs())) > kHighestPower) return std::nullopt;
  const std::optional<WaveForm> waves = wave_form(cofactor, x);
  const auto exponential = waves ? std::nullopt : in_one_exponential(cofactor, x, fresh_symbol());
  if (contains(waves ? waves->form : exponential ? exponential->form : x, x)) return std::nullopt;
  const std::optional<Expr> whole = integrator.integral(cofactor, x);
  if (!whole) return std::nullopt;
  const Expr plain = gathered(*whole, x);
  if (holds_call(plain, "elliptic_e elliptic_f elliptic_pi hyper appell_f1", x)) return std::nullopt;
  if (holds_call(plain, kPrimitives, x) && !as_line(polynomial, x)) return std::nullopt;
  Exprs left = mapped(spread(plain, x), [&](const Expr& term) { return -derivative(polynomial, x) * term; });
  cofactors.erase(highest);
  for (const auto& [factor, parts] : cofactors) left.push_back(factor * add(parts));
  const std::optional<Expr> rest = integrator.integral(add(left), x);
  return rest ? std::optional(polynomial * plain + *rest) : std::nullopt;
}

}  // namespace reckon::transcendental
