// z^(s - 1)*exp(z) dz in any disguise, which gives the incomplete gamma function, Ei, erf and their kin.
#include "math/areas/antiderivatives/search.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

std::optional<Expr> with_exponent(const Expr& f, const Expr& z, const Expr& x) {
  const Expr step = factored(derivative(z, x) / z);
  const Expr rest = with_base_e(f, x) * exp(-expand(z)) / step;  // A constant times z^s, if this is to work.
  const Expr s = cancel(logarithmic_derivative(rest, x) / step);
  if (contains(s, x)) return std::nullopt;
  if (s == 0) return rest * call("Ei", {z});
  return -rest * pow(-z, -s) * call("uppergamma", {s, -z});
}

std::optional<Expr> of_term(const Expr& f, const Expr& x) {
  Exprs exponents;
  Exprs bases;
  for (const Expr& factor : factors_of(f)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (!contains(base, x) && contains(exponent, x)) exponents.push_back(exponent * log(base));
    if (contains(base, x)) bases.push_back(base);
  }
  const Expr slope = derivative(add(exponents), x);
  Exprs choices = {add(exponents), expand(add(exponents))};
  for (const Expr& base : bases) {
    // The exponent may differ by a constant from a multiple of a base.
    if (const Expr multiple = cancel(slope / derivative(base, x)); !contains(multiple, x))
      choices.push_back(multiple * base);
  }
  for (const Expr& z : choices) {
    if (auto found = contains(z, x) ? with_exponent(f, z, x) : std::nullopt) return found;
  }
  return std::nullopt;
}

// sin(a*x^2) and cos(a*x^2).
std::optional<Expr> fresnel(const Expr& f, const Expr& x) {
  const auto c = f.is_call("sin") || f.is_call("cos") ? coefficients(f[0], x) : std::nullopt;
  if (!c || c->size() != 3) return std::nullopt;
  const Expr scale = sqrt(2 * (*c)[2] / pi());
  const Exprs values = {scale * (x + (*c)[1] / (2 * (*c)[2])), (*c)[0] - (*c)[1] * (*c)[1] / (4 * (*c)[2])};
  return formula(
             f.is_call("sin") ? "cos(v)*fresnels(u) + sin(v)*fresnelc(u)" : "cos(v)*fresnelc(u) - sin(v)*fresnels(u)",
             values) /
         scale;
}

}  // namespace

std::optional<Expr> by_fresnel_integrals(const Expr& f, const Expr& x, Search& search) {
  const auto [coefficient, g] = split_free_factor(f, x);
  const auto found = fresnel(g, x);
  return found ? search.offer(f, x, coefficient * *found) : std::nullopt;
}

std::optional<Expr> by_incomplete_gamma(const Expr& f, const Expr& x, Search& search) {
  const bool waves = has_call(f, "sin cos sinh cosh");
  Exprs terms;
  for (const Expr& term : waves ? terms_of(expand(in_exponentials(f, "sin cos sinh cosh"))) : Exprs{f}) {
    const auto found = of_term(term, x);
    if (!found) return std::nullopt;
    terms.push_back(*found);
  }
  return search.offer(f, x, add(terms));
}

}  // namespace reckon
