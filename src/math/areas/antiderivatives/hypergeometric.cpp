// z^(s - 1)*(1 - z)^p dz in any disguise, which is Gauss's hypergeometric function.
#include "math/areas/antiderivatives/search.h"
#include "math/arith/polynomial.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {

std::optional<Expr> by_hypergeometric(const Expr& f, const Expr& x, Search& search) {
  for (const Expr& factor : factors_of(f)) {
    const auto [base, p] = base_and_exponent(factor);
    const std::map<Expr, Expr> terms = collect_terms(base, {x});
    if (terms.size() != 2 || contains(p, x)) continue;
    const Expr first = terms.begin()->first * terms.begin()->second;
    for (const Expr& kept : {first, base - first}) {
      const Expr z = -(base - kept) / kept;
      const Expr step = factored(logarithmic_derivative(z, x));
      if (step == 0) continue;
      // f = rest*(1 - z)^p*dz/z, where rest must be a constant times z^s.
      const Expr s =
          cancel((logarithmic_derivative(f / factor / step, x) + p * logarithmic_derivative(kept, x)) / step);
      if (contains(s, x) || (s.is_integer() && s.value() <= 0)) continue;
      const Expr rest = (p.is_integer() || kept == 1 ? f / factor * pow(kept, p) : f / pow(1 - z, p)) / step;
      if (auto found = search.offer(f, x, rest / s * call("hyper", {list({-p, s}), list({s + 1}), z}))) return found;
    }
  }
  return std::nullopt;
}

}  // namespace reckon
