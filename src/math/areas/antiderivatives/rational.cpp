// Rational functions: partial fractions, Hermite's reduction of repeated factors, and a logarithm for each root.
#include "math/areas/antiderivatives/search.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

// The integral of above/base, where base is irreducible.
Expr logarithmic_part(const Expr& above, const Expr& base, const Expr& x, const Scope& scope) {
  const Expr slope = derivative(base, x);
  const Exprs c = coefficients(base, x).value_or(Exprs());
  const Expr multiple = divide(above, slope, x).first;
  const Expr rest = cancel(above - multiple * slope);
  if (rest == 0) return multiple * log(base);
  if (c.size() == 3) {
    const Expr gap = expand(4 * c[0] * c[2] - c[1] * c[1]);
    const bool real_roots = gap.known(kNegative);
    const Expr root = square_root_up_to_sign(real_roots ? -gap : gap);
    return multiple * log(base) +
           rest * formula(real_roots ? "log((u - v)/(u + v))/v" : "2*atan(u/v)/v", {slope, root});
  }
  const Expr residue = divide(above * inverse_modulo(slope, base, x), base, x).second;
  Exprs terms;
  for (const Root& root : polynomial_roots(base, x, scope)) {
    const Expr weight = expand(substitute(residue, x, root.value));
    const Ball place = enclose(root.value);
    if (!place.finite() || place.may_be_real() || contains(list({above, base}), imaginary_unit()) ||
        weight.has_symbols()) {
      terms.push_back(weight * log(x - root.value));
    } else if (place.imaginary_part().positive()) {  // Together with its conjugate.
      const Expr shifted = x - call("re", {root.value});
      const Expr height = call("im", {root.value});
      terms.push_back(formula("re(u)*log(v) - 2*im(u)*atan(w)",
                              {weight, expand(shifted * shifted + height * height), expand(shifted / height)}));
    }
  }
  return add(terms);
}

// A quadratic, or x^4 + p*x^2 + r^2 with p^2 < 4*r^2, which completing the square splits into two real quadratics.
bool has_plain_roots(const Expr& base, const Expr& x) {
  const Exprs c = coefficients(base, x).value_or(Exprs());
  if (c.size() != 5) return c.size() <= 3;
  return c[1] == 0 && c[3] == 0 && sqrt(c[0] / c[4]).is_number() && (c[2] * c[2] - 4 * c[0] * c[4]).known(kNegative);
}

// Whether x*f is a function of a higher power of x than the first, which then serves as the variable and gives fewer
// logarithms. Below a cubic there are none to be saved.
bool is_lacunary(const Expr& f, const Expr& x) {
  Integer step = 0;
  const auto [above, below] = numerator_and_denominator(x * f);
  for (const Expr& side : {above, below}) {
    const Exprs c = coefficients(side, x).value_or(Exprs());
    for (long k = 0; k < std::ssize(c); ++k) step = c[k] == 0 ? step : gcd(step, Integer(k));
  }
  return step > 1 && coefficients(below, x).value_or(Exprs()).size() > 3;
}

Expr from_partial_fractions(const Expr& f, const Expr& x, const Scope& scope) {
  const auto [whole, fractions] = partial_fractions(f, x);
  Exprs terms = {polynomial_integral(whole, x)};
  Exprs algebraic;
  std::map<Expr, std::map<long, Expr>> by_base;
  for (const PartialFraction& fraction : fractions) by_base[fraction.base][fraction.power] = fraction.above;
  for (auto& [base, numerators] : by_base) {
    const Expr slope = derivative(base, x);
    const Expr inverse = inverse_modulo(slope, base, x);
    for (long k = numerators.rbegin()->first; k > 1; --k) {
      // above = u*slope + v*base, and u*slope/base^k integrates by parts.
      const Expr u = divide(numerators[k] * inverse, base, x).second;
      const Expr v = divide(numerators[k] - u * slope, base, x).first;
      algebraic.push_back(factored(u / (1 - k)) * pow(base, 1 - k));
      numerators[k - 1] = expand(numerators[k - 1] + v + derivative(u, x) / (k - 1));
    }
    terms.push_back(logarithmic_part(numerators[1], base, x, scope));
  }
  const Expr apart = add(algebraic);
  terms.push_back(algebraic.size() > 1 ? std::ranges::min({apart, factored(apart)}, {}, &Expr::weight) : apart);
  return add(terms);
}

}  // namespace

// For other denominators, Giac often finds fewer logarithms.
std::optional<Expr> by_simple_fractions(const Expr& f, const Expr& x, Search& search) {
  if (!is_rational_function(f, x) || is_polynomial(f, x) || is_lacunary(f, x)) return std::nullopt;
  for (const auto& [base, exponent] : factorization(f).factors) {
    if (exponent < 0 && !has_plain_roots(base, x)) return std::nullopt;
  }
  return search.offer(f, x, from_partial_fractions(f, x, search.scope));
}

std::optional<Expr> by_partial_fractions(const Expr& f, const Expr& x, Search& search) {
  return is_rational_function(f, x) ? search.offer(f, x, from_partial_fractions(f, x, search.scope)) : std::nullopt;
}

}  // namespace reckon
