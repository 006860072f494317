// t = y/q, where y is the integrand's one radical and q is a simple rational function.
//
// With q = 1 or a power of x these are Chebyshev's substitutions for binomials. Other q reach many integrals that
// only look elliptic. The integrand is rational in t exactly when one remainder, taken below, is free of x.
#include <set>

#include "math/areas/antiderivatives/search.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/term/derivative.h"
#include "math/term/scope.h"

namespace reckon {
namespace {

// s(x) as a rational function of `value`, where value = inner(x).
std::optional<Expr> as_function_of(const Expr& s, const Expr& inner, const Expr& x, const Expr& value) {
  const auto [above, below] = numerator_and_denominator(s);
  const Expr modulus = numerator_and_denominator(inner - value).first;
  const Expr top = divide(above, modulus, x).second;
  const Expr bottom = divide(below, modulus, x).second;
  const Expr ratio = cancel(top / bottom);
  return contains(ratio, x) ? std::nullopt : std::optional(ratio);
}

std::set<Expr> divisors_to_try(const Expr& rational, const Expr& base, long degree, const Expr& x) {
  std::set<Expr> simple = {x, x + 1, x - 1, x * x + 1, x * x - 1};
  for (const Expr& part : {rational, base}) {
    for (const auto& factor : factorization(part).factors) {
      const auto c = coefficients(factor.first, x);
      if (c && c->size() >= 2 && c->size() <= 4) simple.insert(factor.first);
    }
  }
  std::set<Expr> divisors = {1};
  for (const Expr& q : simple) divisors.insert({q, q * q});
  const auto c = coefficients(base, x);
  if (c && (c->size() - 1) % degree == 0) divisors.insert(pow(x, static_cast<long>(c->size() - 1) / degree));
  if (c && c->size() == 3) divisors.insert(derivative(base, x));  // Abel's substitution.
  return divisors;
}

}  // namespace

std::optional<Expr> by_chebyshev_substitution(const Expr& f, const Expr& x, Search& search) {
  const Exprs radicals = radicals_of(f, x);
  if (radicals.size() != 1) return std::nullopt;
  const Expr& base = radicals[0][0];
  const Expr rational = f / radicals[0];
  if (!is_rational_function(rational, x) || !is_rational_function(base, x)) return std::nullopt;
  const Expr power = radicals[0][1].integer();
  const Expr degree = radicals[0][1].value().get_den();
  const Expr t = fresh_symbol();
  const Expr value = fresh_symbol();
  for (const Expr& q : divisors_to_try(rational, base, degree.integer().get_si(), x)) {
    const Expr inner = cancel(base / pow(q, degree));  // t^degree
    if (!contains(inner, x)) continue;
    // f dx = s(x) * t^(power - 1) dt
    const Expr s = degree * rational * pow(q, power) * inner / derivative(inner, x);
    const auto outer = unless_refused([&] { return as_function_of(s, inner, x, value); });
    if (!outer) continue;
    const Expr g = factored(substitute(*outer, value, pow(t, degree)) * pow(t, power - 1));
    if (auto found = search.through(f, x, g, t, pow(base, 1 / degree) / q)) return found;
  }
  return std::nullopt;
}

}  // namespace reckon
