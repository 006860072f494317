// Integration by parts, differentiating whichever factor gets simpler for it.
#include "base/text.h"
#include "math/areas/antiderivatives/search.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

// Logarithms, inverse functions and the special functions that are themselves integrals.
bool simplifies_when_differentiated(const Expr& factor, const Expr& x) {
  const auto [base, exponent] = base_and_exponent(factor);
  if (!base.is(Kind::call) || !contains(base, x) || !exponent.is_integer() || exponent.value() < 0) return false;
  return !base.is_among(kCircular) && !base.is_among(kHyperbolic) && !base.is_among("abs sign floor ceil cbrt");
}

}  // namespace

std::optional<Expr> by_parts(const Expr& f, const Expr& x, Search& search) {
  Exprs choices;
  Exprs polynomial;
  for (const Expr& factor : factors_of(f)) {
    if (simplifies_when_differentiated(factor, x)) choices.push_back(factor);
    if (contains(factor, x) && is_polynomial(factor, x)) polynomial.push_back(factor);
  }
  if (choices.size() > 1) choices.push_back(mul(choices));
  const bool transcendental = any_part(f, [&x](const Expr& e) {
    return contains(e, x) && (e.is(Kind::call) || (e.is(Kind::pow) && contains(e[1], x)));
  });
  if (choices.empty() && !polynomial.empty() && transcendental) choices.push_back(mul(polynomial));
  for (const Expr& u : choices) {
    const std::optional<Expr> v = search.integral(f / u, x);
    if (!v) continue;
    const Expr slope = u.weight() > 6 ? cancel_everywhere(derivative(u, x)) : derivative(u, x);
    Exprs terms;
    std::optional<Expr> rest = search.integral(factored(slope * *v), x);
    for (const Expr& term : !rest && v->is(Kind::add) ? v->args() : Exprs()) {
      const auto part = search.integral(slope * term, x);
      if (!part) break;
      terms.push_back(*part);
      if (terms.size() == v->size()) rest = add(terms);
    }
    if (auto found = rest ? search.offer(f, x, u * *v - *rest) : std::nullopt) return found;
  }
  return std::nullopt;
}

}  // namespace reckon
