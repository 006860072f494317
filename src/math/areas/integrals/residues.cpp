// The residue theorem, for poles off the real line. Each exp(i*k*x) closes its contour on the side where it dies away.
#include "math/areas/integrals/definite.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/trigonometry.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon {

std::optional<Expr> by_residues(const Integral& integral, const Scope& scope) {
  const auto& [f, x, low, high] = integral;
  const bool half = low == 0 && substitute(f, x, -x) == f;
  if (high != infinity() || (low != -infinity() && !half) || !has_call(f, "sin cos")) return std::nullopt;
  const auto [above, below] = numerator_and_denominator(f);
  if (!is_polynomial(below, x) || !contains(below, x)) return std::nullopt;
  const std::vector<Root> poles = polynomial_roots(below, x, scope);
  Exprs residues;
  for (const Expr& term : terms_of(expand(in_exponentials(above, "sin cos")))) {
    const Exprs waves = parts_where(term, [&integral](const Expr& e) { return e.is_exp() && contains(e, integral.x); });
    const Expr frequency = waves.empty() ? 1 : derivative(waves[0][1], x) / imaginary_unit();
    if (!frequency.known(kPositive) && !frequency.known(kNegative)) return std::nullopt;
    const int side = frequency.known(kPositive) ? 1 : -1;
    for (const Root& pole : poles) {
      const Expr height = side * call("im", {pole.value});
      if (!height.known(kPositive) && !height.known(kNegative)) return std::nullopt;
      Expr regular = term / coefficients(below, x).value_or(Exprs{1}).back();
      for (const Root& other : poles)
        regular = &other == &pole ? regular : regular / pow(x - other.value, other.multiplicity);
      if (height.known(kPositive))
        residues.push_back(side * substitute(derivative(regular, x, pole.multiplicity - 1), x, pole.value) /
                           call("factorial", {pole.multiplicity - 1}));
    }
  }
  const Expr total = expand_deep((half ? 1 : 2) * pi() * imaginary_unit() * add(residues));
  return list({tidy(contains(f, imaginary_unit()) ? total : real_form(total))});
}

}  // namespace reckon
