// Buchberger's algorithm, in which each polynomial remembers how it was made from the equations. It stops as soon as
// the gap's numerator reduces to 0, so it seldom needs a whole basis. Functions count as independent generators.
#include "math/evidence/cofactors.h"

#include <functional>
#include <utility>
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr size_t kLargestBasis = 24;  // The cofactors of a longer one are too large to check.

struct Combination {
  Poly value;
  std::vector<Poly> cofactors;

  void subtract(const Poly& multiplier, const Combination& other) {
    value = value - multiplier * other.value;
    for (size_t i = 0; i < cofactors.size(); ++i) cofactors[i] = cofactors[i] - multiplier * other.cofactors[i];
  }

  void reduce(const std::vector<Combination>& basis, const Ring& ring) {
    for (bool changed = true; std::exchange(changed, false) && !value.is_zero();) {
      for (const Combination& divisor : basis) {
        Poly quotient(ring);
        fmpq_mpoly_div(quotient, value, divisor.value, ring.ctx());
        spend_steps(value.length());
        if (quotient.is_zero()) continue;
        subtract(quotient, divisor);
        changed = true;
      }
    }
  }

  Poly leading_term(const Ring& ring) const {
    Poly term(ring);
    fmpq_mpoly_get_term(term, value, 0, ring.ctx());
    return term;
  }
};

// The multipliers with which the polynomials add up to the target.
std::optional<Exprs> cofactors_of(const Expr& target, const Exprs& polynomials) {
  Exprs all = polynomials;
  all.push_back(target);
  const Ring ring(all, true);
  const Combination nothing{Poly(ring), std::vector<Poly>(polynomials.size(), Poly(ring))};
  std::vector<Combination> basis;
  for (size_t i = 0; i < polynomials.size(); ++i) {
    Combination own{ring.ratio(polynomials[i]).above, nothing.cofactors};
    own.cofactors[i] = Poly(ring, 1);
    if (!own.value.is_zero()) basis.push_back(own);
  }
  Combination rest{ring.ratio(target).above, nothing.cofactors};
  rest.reduce(basis, ring);
  for (size_t j = 1; j < std::min(basis.size(), kLargestBasis); ++j) {
    for (size_t i = 0; i < j && !rest.value.is_zero(); ++i) {
      const Poly first = basis[i].leading_term(ring);
      const Poly second = basis[j].leading_term(ring);
      const Poly common = gcd(first, second);
      if (common.is_constant()) continue;
      Combination difference = nothing;
      difference.subtract(second / common, basis[i]);
      difference.subtract(Poly(ring, -1) * first / common, basis[j]);
      difference.reduce(basis, ring);
      if (difference.value.is_zero()) continue;
      basis.push_back(difference);
      rest.reduce(basis, ring);
    }
  }
  if (!rest.value.is_zero()) return std::nullopt;
  Exprs cofactors;
  for (const Poly& each : rest.cofactors) cofactors.push_back(-each.to_expr());
  return cofactors;
}

}  // namespace

std::optional<Proof> modulo_equations(const Goal& goal, const Tactic& for_rest) {
  const auto is_scalar_equation = [](const Expr& e) {
    return e.is_call("=") && is_scalar(e[0]) && is_scalar(e[1]) && !e.has_decimals() && !e.has_infinity();
  };
  Exprs equations = goal.hypotheses;
  std::erase_if(equations, std::not_fn(is_scalar_equation));
  if (equations.empty() || !is_scalar_equation(goal.statement)) return std::nullopt;
  Exprs numerators;
  Exprs denominators;
  for (const Expr& each : equations) {
    const auto [above, below] = numerator_and_denominator(each[0] - each[1]);
    numerators.push_back(above);
    denominators.push_back(below);
  }
  const auto [above, below] = numerator_and_denominator(goal.statement[0] - goal.statement[1]);
  const std::optional<Exprs> cofactors = cofactors_of(above, numerators);
  if (!cofactors) return std::nullopt;
  Exprs certificate;
  for (size_t i = 0; i < equations.size(); ++i) {
    if ((*cofactors)[i] != 0)
      certificate.insert(certificate.end(), {equations[i], (*cofactors)[i] * denominators[i] / below});
  }
  return by_rule("assumed equations", certificate, goal, for_rest, plainly);
}

}  // namespace reckon
