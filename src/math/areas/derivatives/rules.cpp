// The sum, product and chain rules, which hold wherever the input is smooth. By a complex variable there is a
// derivative only where the equations of Cauchy and Riemann hold.
#include "math/areas/derivatives/derivatives.h"
#include "math/arith/polynomial.h"
#include "math/kernel/calculus.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/member_derivative.h"

namespace reckon {

namespace {

// Its derivative by the conjugate of z is nowhere 0.
bool is_nowhere_holomorphic(const Expr& f, const Expr& z) {
  if (z.known(kReal) || !has_call(f, "conj re im abs")) return false;
  const Expr a = fresh_symbol();
  const Expr b = fresh_symbol();
  const Expr g = substitute(f, z, a + imaginary_unit() * b);
  return is_smooth_in(g, a) && is_smooth_in(g, b) && unless_refused([&] {
           return factored(derivative(g, a) + imaginary_unit() * derivative(g, b)).known(kNonzero);
         });
}

}  // namespace

Candidate by_rules(const DifferentialFormula& formula, const Scope& scope) {
  constexpr size_t kHeaviestLeftAsItIs = 40;  // Unless they are collected, the terms double with each order.
  Exprs steps;
  Exprs conditions;
  bool has_none = false;
  Candidate answer(tidy(formula([&](Expr f, const Expr& x, long times) {
    for (long k = 0; k < times && f != 0; ++k) {
      has_none = has_none || is_nowhere_holomorphic(f, x);
      if (has_none) {
        f = 0;
      } else if (uses_family_of(f, x)) {
        f = derivative_by_member(f, x, conditions);
      } else {
        f = with_slopes_at_joints(f, derivative(f, x), x, scope, conditions);
      }
      if (k > 0 && f.weight() > kHeaviestLeftAsItIs) f = std::ranges::min({f, expand(f), cancel(f)}, {}, &Expr::weight);
      steps.push_back(f);
    }
    return f;
  })));
  if (has_none) return Candidate::no_value("It has no complex derivative anywhere. Differentiate by a real variable.");
  answer.witnesses = std::move(steps);
  // That an index is whole goes without saying.
  for (const Expr& c : conditions)
    (c.is_call("=") && c[0].is_call("floor") ? answer.tacit_conditions : answer.conditions).push_back(c);
  return answer;
}

}  // namespace reckon
