// The impulses have steps as their antiderivatives. The rest of the integrand is an integral of its own, with its
// check.
#include "math/areas/integrals/impulse_integrals.h"

#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/language/evaluator.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Integral range_of_impulses(const Integration& q) {
  if (!q.is_definite()) return over_plain_variable(q.expr, q.var, -infinity(), infinity());
  if (!q.var.known(kReal)) fail(Fault::unable, "dirac needs a real variable and real limits.");
  return q.integral();
}

Expr integral_of_regular_part(const Integration& q) {
  const Expr regular = Signal(q.expr, q.var).regular;
  if (regular == 0) return 0;
  Exprs args = {as_evaluated(regular), q.var};
  if (q.is_definite()) args.insert(args.end(), {as_evaluated(q.lower.value_or(0)), as_evaluated(q.upper.value_or(0))});
  const Expr value = canonical(q.evaluate(Expr::raw(Kind::call, args, "integrate")));
  if (value.has_infinity())
    fail(Fault::unable, "The integral of {} may diverge. Take it apart from dirac.", quote(regular));
  return value;
}

Expr step_at_end(const Impulse& each, const Expr& end, const Scope& scope, Remarks& remarks) {
  const Expr gap = is_infinite(end) ? end : expand(end - each.place);
  const std::optional<int> side = sign_of(gap, scope);
  if (side.value_or(0) != 0) return each.order == 0 && side > 0 ? 1 : 0;
  if (each.order > 0 && side) fail(Fault::unable, "A derivative of dirac at an end of the range has no integral.");
  if (each.order > 0) return impulse(gap, each.order - 1);
  remarks.note(side ? "An impulse at an end of the range counts half. To count all of it, move that limit past it."
                    : "An impulse at an end of the range counts half, as heaviside(0) is 1/2.");
  return side ? rational(1, 2) : call("heaviside", {gap});
}

}  // namespace

std::optional<Candidate> by_sifting(const Integration& q) {
  const Integral integral = range_of_impulses(q);
  const Scope scope = q.scope_of_parameters();
  Candidate answer(0);
  Exprs terms;
  for (const Impulse& each : impulses_of(integral, scope, answer.conditions)) {
    const Expr gap = integral.x - each.place;
    terms.push_back(each.weight * (q.is_definite() ? step_at_end(each, integral.high, scope, answer.remarks) -
                                                         step_at_end(each, integral.low, scope, answer.remarks)
                                   : each.order == 0 ? call("heaviside", {gap})
                                                     : impulse(gap, each.order - 1)));
  }
  answer.value = add(terms) + integral_of_regular_part(q);
  return answer;
}

Check test_with_impulses(const Integration& q, const Candidate& answer) {
  if (!answer.has_value() || !is_scalar(answer.value)) return refuted();
  const Integral integral = range_of_impulses(q);
  const Scope scope = q.scope_of_parameters().assuming(answer.conditions);
  const Expr share = answer.value - integral_of_regular_part(q);
  if (q.is_definite()) return check_impulses(integral, share, scope);
  const Expr& x = integral.x;
  return check_vanishing(generalised_derivative(share, x) - integral.f + Signal(integral.f, x).regular, x, scope);
}

}  // namespace reckon
