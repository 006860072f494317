// With t = x^k and s = (m + 1)/k, x^m*g(x^k)*dx is K*t^(s - 1)*g(t)*dt/k, where K = x^(m + 1)/t^s. The derivative of K
// is 0 for all complex values, and K is 1 if s is whole.
#include "math/integrands/powers/monomials.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/integrands/common/atom_ring.h"

namespace reckon {
namespace {

bool is_power_of_variable(const Expr& e, const Expr& x) { return e == x || (e.is(Kind::pow) && e[0] == x); }

Expr exponent_ratio(const Expr& a, const Expr& b) {
  const Expr plain = a / b;
  return plain.is_number() ? plain : factored(plain);
}

void note_exponents(const Expr& e, const Expr& x, Exprs& exponents) {
  if (is_power_of_variable(e, x)) {
    exponents.push_back(base_and_exponent(e).second);
  } else if (contains(e, x)) {
    for (const Expr& part : e.args()) note_exponents(part, x, exponents);
  }
}

std::optional<Expr> common_step(const Exprs& exponents) {
  Integer above = 0;
  Integer below = 1;
  bool has_both_signs = false;
  for (const Expr& exponent : exponents) {
    const Expr ratio = exponent_ratio(exponent, exponents[0]);
    if (!ratio.is_number()) return std::nullopt;
    above = gcd(above, ratio.value().get_num());
    below = lcm(below, ratio.value().get_den());
    has_both_signs = has_both_signs || ratio.value() < 0;
  }
  const Expr step = exponents[0] * Expr(above) / Expr(below);
  return has_both_signs && looks_negative(step) ? -step : step;
}

// Sums of roots or functions are opened, so that the factor meets each root.
Expr into_each_term(const Expr& factor, const Expr& e, const Expr& x) {
  if (e.is(Kind::add)) return add(mapped(e.args(), [&](const Expr& term) { return into_each_term(factor, term, x); }));
  for (const Expr& part : e.is(Kind::mul) ? e.args() : Exprs()) {
    if (part.is(Kind::add) && !is_rational_function(part, x)) return into_each_term(factor * (e / part), part, x);
  }
  return factor * e;
}

Expr shorter_product(const Expr& factor, const Expr& e, const Expr& x) {
  return lighter(factor * e, into_each_term(factor, e, x));
}

// A root of x that is only a factor is left to the reduction, which keeps more of the integrand's form.
std::optional<Expr> simplifying_power(const MonomialForm& form) {
  const Expr count = exponent_ratio(form.order, form.step);
  const Expr k = count.is_number() ? form.step / Expr(count.value().get_den()) : form.step;
  const bool gains_nothing = form.step.is_integer() && k.value().get_num() == 1;
  return gains_nothing ? std::nullopt : std::optional(k);
}

Expr without_lowest_power(const Expr& factor, const Expr& x) {
  const auto [base, exponent] = base_and_exponent(factor);
  if (!base.is(Kind::add)) return factor;
  std::optional<Expr> lowest;
  for (const Expr& term : base.args()) {
    const Expr power = split_free_factor(term, x).second;
    if (!is_power_of_variable(power, x)) return factor;
    const Expr degree = base_and_exponent(power).second;
    if (!lowest || looks_negative(degree - *lowest)) lowest = degree;
  }
  const Expr rest = add(mapped(base.args(), [&](const Expr& term) { return term * pow(x, -*lowest); }));
  return pow(x, expand(*lowest * exponent)) * pow(rest, exponent);
}

// A sign such as abs(u)/u makes no jump in an antiderivative that is 0 where u is. Only a plain number is worth its
// room.
Expr value_at_jump(const Expr& constant, const Expr& antiderivative, const Expr& x) {
  for (const Expr& factor : symbols_except(antiderivative, x).empty() ? factors_of(constant) : Exprs()) {
    const auto [base, exponent] = base_and_exponent(factor);
    const auto line = exponent.is_integer() ? slope_and_offset(base, x) : std::nullopt;
    if (!line) continue;
    const auto value =
        unless_refused([&] { return std::optional(substitute(antiderivative, x, -line->second / line->first)); });
    return value && value->is_number() ? *value : 0;
  }
  return 0;
}

}  // namespace

Expr times_piecewise_constant(const Expr& constant, const Expr& antiderivative, const Expr& x) {
  if (constant == 1) return antiderivative;
  return shorter_product(constant, antiderivative - value_at_jump(constant, antiderivative, x), x);
}

Expr without_lowest_powers(const Expr& f, const Expr& x) {
  return mul(mapped(factors_of(f), [&x](const Expr& factor) { return without_lowest_power(factor, x); }));
}

std::optional<Expr> monomial_degree(const Expr& e, const Expr& x) {
  if (!contains(e, x)) return 0;
  if (e == x) return 1;
  if (e.is_call("abs") && e[0].known(kReal)) return monomial_degree(e[0], x);
  if (e.is(Kind::pow) && !contains(e[1], x)) {
    const std::optional<Expr> inner = monomial_degree(e[0], x);
    return inner ? std::optional(*inner * e[1]) : std::nullopt;
  }
  if (!e.is(Kind::mul)) return std::nullopt;
  Exprs degrees;
  for (const Expr& factor : e.args()) {
    const std::optional<Expr> degree = monomial_degree(factor, x);
    if (!degree) return std::nullopt;
    degrees.push_back(*degree);
  }
  return add(degrees);
}

std::optional<MonomialForm> monomial_form(const Expr& f, const Expr& x) {
  Exprs outer;
  Exprs inner;
  Exprs degrees = {1};
  Exprs exponents;
  for (const Expr& factor : factors_of(f)) {
    const std::optional<Expr> degree = monomial_degree(factor, x);
    (degree ? outer : inner).push_back(factor);
    if (degree) degrees.push_back(*degree);
    if (!degree) note_exponents(factor, x, exponents);
  }
  const std::optional<Expr> step = exponents.empty() ? Expr(1) : common_step(exponents);
  if (!step || contains(*step, x)) return std::nullopt;
  return MonomialForm{mul(outer), expand(add(degrees)), mul(inner), *step};
}

std::optional<Expr> in_power_of_variable(const MonomialForm& form, const Expr& k, const Expr& x,
                                         const IntegralInT& integral) {
  const Expr t = fresh_symbol();
  const Expr s = exponent_ratio(form.order, k);
  const Expr inner = rewrite_down(form.inner, [&](const Expr& part) -> std::optional<Expr> {
    if (!is_power_of_variable(part, x)) return std::nullopt;
    return pow(t, exponent_ratio(base_and_exponent(part).second, k));
  });
  const std::optional<Expr> found = integral(pow(t, s - 1) * inner, t);
  if (!found) return std::nullopt;
  const Substitution back = {{t, pow(x, k)}, {log(t), k * log(x)}};
  if (s.is_integer())
    return times_piecewise_constant(form.outer * pow(x, 1 - form.order) / k, substitute(*found, back), x);
  const Expr without_root = substitute(into_each_term(pow(t, -s) / k, *found, t), back);
  return shorter_product(form.outer * x, without_root, x);
}

std::optional<Expr> by_power_of_variable(const Expr& f, const Expr& x, Integrator& integrator) {
  const auto substituted = [&](const Expr& g) -> std::optional<Expr> {
    const std::optional<MonomialForm> form = monomial_form(g, x);
    if (form && form->inner == 1) return form->order == 0 ? g * x * log(x) : g * x / form->order;
    const std::optional<Expr> k = form ? simplifying_power(*form) : std::nullopt;
    if (!k) return std::nullopt;
    return in_power_of_variable(*form, *k, x, in_any_family(integrator));
  };
  if (auto found = substituted(f)) return found;
  const Expr g = without_lowest_powers(f, x);
  const std::optional<Expr> found = g == f ? std::nullopt : substituted(g);
  return found ? std::optional(times_piecewise_constant(f / g, *found, x)) : std::nullopt;
}

}  // namespace reckon
