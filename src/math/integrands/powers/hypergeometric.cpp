// Brings a product of powers to linear factors: by t = x^n if its roots are functions of that, or by the centre of a
// quadratic. Where a reduction would end in such a form anyway, the form of the whole integrand may be shorter.
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/integrands/common/lowering.h"
#include "math/integrands/common/power_product.h"
#include "math/integrands/powers/inner_variable.h"
#include "math/integrands/powers/linear_powers.h"
#include "math/integrands/powers/methods.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kHighestOpenedPower = 12;  // Of a sum. Each term of its expansion is integrated by itself.

std::optional<Expr> lowered_then(const Expr& f, const Expr& x, const IntegralInT& integral) {
  const std::optional<Lowered> lowered = lower_powers(f, x);
  if (!lowered || lowered->algebraic == 0) return std::nullopt;
  const std::optional<Expr> rest = lowered->remainder == 0 ? 0 : integral(lowered->remainder, x);
  return rest ? std::optional(lowered->algebraic + *rest) : std::nullopt;
}

std::optional<Expr> lowered_or_whole(const Expr& f, const Expr& x) {
  return better_hypergeometric(of_linear_powers(f, x), lowered_then(f, x, of_linear_powers));
}

std::optional<Expr> sum_of_integrals(const Exprs& parts, const Expr& x, const IntegralInT& integral) {
  Exprs terms;
  for (const Expr& part : parts) {
    const std::optional<Expr> found = integral(part, x);
    if (!found) return std::nullopt;
    terms.push_back(*found);
  }
  return add(terms);
}

bool is_function_of_power(const Expr& e, const Expr& step, const Expr& x) {
  const std::optional<MonomialForm> form = monomial_form(e, x);
  return form && (form->inner == 1 || cancel(form->step / step).is_integer());
}

// Parts that add up to f, each a monomial times a function of x^step. A divisor q(x) is made even by q(-x).
std::optional<Exprs> parts_by_residue(const Expr& f, const Expr& step, const Expr& x) {
  Exprs fitting;
  Exprs others;
  for (const Expr& factor : factors_of(f)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (is_function_of_power(factor, step, x)) {
      fitting.push_back(factor);
      continue;
    }
    if (!exponent.is_integer() || ::abs(exponent.value()) > kHighestOpenedPower) return std::nullopt;
    if (exponent.value() > 0) {
      others.push_back(factor);
    } else if (step == 2 && is_polynomial(base, x)) {
      const Expr mirrored = substitute(base, x, -x);
      fitting.push_back(pow(expand(base * mirrored), exponent));
      others.push_back(pow(mirrored, -exponent));
    } else {
      return std::nullopt;
    }
  }
  std::vector<std::pair<Expr, Exprs>> groups;
  for (const auto& [power, coefficient] : collect_terms(expand(mul(others)), {x})) {
    const std::optional<Expr> degree = monomial_degree(power, x);
    if (!degree) return std::nullopt;
    auto group =
        std::ranges::find_if(groups, [&](const auto& g) { return cancel((*degree - g.first) / step).is_integer(); });
    if (group == groups.end()) group = groups.insert(group, {*degree, {}});
    group->second.push_back(coefficient * power * pow(x, -group->first));
  }
  Exprs parts;
  for (const auto& [degree, terms] : groups) parts.push_back(mul({pow(x, degree), add(terms), mul(fitting)}));
  return parts;
}

// The step of the roots, or if there is none but of x, of the divisors.
std::optional<Expr> step_of_singular_part(const Expr& f, const Expr& x) {
  for (const bool roots : {true, false}) {
    Exprs singular = factors_of(f);
    std::erase_if(singular, [roots](const Expr& factor) {
      const Expr exponent = base_and_exponent(factor).second;
      return exponent.is_integer() && (roots || exponent.value() > 0);
    });
    const std::optional<MonomialForm> form = monomial_form(mul(singular), x);
    if (!form) break;
    if (form->inner != 1) return form->step;
  }
  return std::nullopt;
}

std::optional<Expr> by_binomial_variable(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<Expr> step = step_of_singular_part(f, x);
  const std::optional<Exprs> parts = step && *step != 1 ? parts_by_residue(f, *step, x) : std::nullopt;
  if (!parts) return std::nullopt;
  if (parts->size() > 1) return sum_of_integrals(*parts, x, in_any_family(integrator));
  const std::optional<MonomialForm> form = monomial_form(parts->front(), x);
  return form ? in_power_of_variable(*form, *step, x, lowered_or_whole) : std::nullopt;
}

std::optional<Expr> by_centre_of_quadratic(const Expr& f, const Expr& x, Integrator& integrator) {
  for (const Expr& factor : factors_of(f)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const std::optional<Exprs> c = exponent.is_integer() ? std::nullopt : coefficients(base, x);
    if (!c || c->size() != 3 || (*c)[1] == 0) continue;
    const Expr centre = split_free_factor(factored(derivative(base, x)), x).second;
    return in_linear_variable(f, centre, x, [&](const Expr& g, const Expr& t) -> std::optional<Expr> {
      const std::optional<MonomialForm> form = monomial_form(g, t);
      return form && form->step == 2 ? by_binomial_variable(g, t, integrator) : std::nullopt;
    });
  }
  return std::nullopt;
}

// Beside a root of x alone, each divisor may be a binomial with a step of its own, and then needs no complex zeros.
std::optional<Expr> by_each_divisor(const Expr& f, const Expr& x, Integrator& integrator) {
  const std::optional<MonomialForm> form = monomial_form(f, x);
  if (!form || form->step != 1 || !is_rational_function(form->inner, x)) return std::nullopt;
  const auto [polynomial, fractions] = partial_fractions(form->inner, x);
  const auto is_linear = [&x](const PartialFraction& each) { return slope_and_offset(each.base, x).has_value(); };
  if (fractions.size() < 2 || std::ranges::all_of(fractions, is_linear)) return std::nullopt;
  Exprs parts = {form->outer * polynomial};
  for (const auto& [above, base, power] : fractions)
    parts.push_back(mul({form->outer, factored(above), pow(base, -power)}));
  return sum_of_integrals(parts, x, in_any_family(integrator));
}

// A factor that is a sum of roots.
std::optional<Expr> by_opening_sum(const Expr& f, const Expr& x, Integrator& integrator) {
  for (const Expr& factor : f.is(Kind::mul) ? f.args() : Exprs{f}) {
    const auto [base, exponent] = base_and_exponent(factor);
    const bool opens = exponent.is_integer() && exponent.value() > 0 && exponent.value() <= kHighestOpenedPower;
    if (!opens || base == f || !base.is(Kind::add) || is_rational_function(base, x)) continue;
    const Exprs terms = terms_of(exponent == 1 ? base : expand(factor));
    return sum_of_integrals(mapped(terms, [&](const Expr& term) { return term * (f / factor); }), x,
                            in_any_family(integrator));
  }
  return std::nullopt;
}

bool has_symbolic_exponent(const Expr& f, const Expr& x) {
  const auto is_symbolic = [&x](const Expr& e) { return contains(e, x) && !base_and_exponent(e).second.is_number(); };
  return std::ranges::any_of(factors_of(f), is_symbolic) && PowerProduct::fits(f, x);
}

}  // namespace

std::optional<Expr> by_lowering_powers(const Expr& f, const Expr& x, Integrator& integrator) {
  std::optional<Expr> found = lowered_then(f, x, in_any_family(integrator));
  // Rationalising a root beside a symbolic exponent would only add singular points.
  if (found ? !has_call(*found, "hyper appell_f1") : !has_symbolic_exponent(f, x)) return found;
  return better_hypergeometric(found, unless_refused([&] { return by_gauss_or_appell(f, x, integrator); }));
}

std::optional<Expr> by_gauss_or_appell(const Expr& f, const Expr& x, Integrator& integrator) {
  const Expr g = without_lowest_powers(f, x);
  std::optional<Expr> found = by_binomial_variable(g, x, integrator);
  if (found) found = times_piecewise_constant(f / g, *found, x);
  if (!found) found = by_centre_of_quadratic(f, x, integrator);
  if (!found) found = by_each_divisor(f, x, integrator);
  if (!found || has_call(*found, "hyper appell_f1")) {
    const std::optional<Expr> by_lines = unless_refused([&] { return of_linear_powers(f, x); });
    // The zeros of a binomial would hide its symmetry.
    const bool is_needless = by_lines && has_call(*by_lines, "appell_f1") && step_of_singular_part(g, x) != 1;
    if (!is_needless) found = better_hypergeometric(found, by_lines);
  }
  return found ? found : by_opening_sum(f, x, integrator);
}

}  // namespace reckon
