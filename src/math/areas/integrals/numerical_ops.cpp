#include "math/areas/integrals/ops.h"

#include "math/areas/integrals/integration.h"

namespace reckon {
namespace {

struct Quadrature : Question {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
  Expr var = required("var", takes::variable, {.facts = facts_of_continuous});
  Expr lower = required("lower", takes::bound);
  Expr upper = required("upper", takes::bound);

  Integral integral() const { return over_plain_variable(expr, var, lower, upper); }
};

Declaration<Quadrature> quadrature_declared() {
  Declaration<Quadrature> op = {
      .name = "nintegrate",
      .doc = "A definite integral as a decimal, by quadrature. Up to 1,000 digits.",
      .examples = {{"nintegrate(exp(-x^2), x, 0, 1)", "0.746824132812427"}},
      .keywords = "quad quadrature simpson trapezoid trapz ; numerical integral integrate rule",
      .methods = {},
      .statement = [](const Quadrature& q,
                      const Candidate& answer) { return is_definite_integral(q.integral(), answer); },
      .test = [](const Quadrature& q, const Candidate& answer) { return test_definite(q.integral(), answer, q.scope); },
      .fate = [](const Quadrature& q,
                 const Expr& condition) { return fate_almost_everywhere(condition, q.var, q.lower, q.upper, q.scope); },
  };
  for (const DefiniteMethod& method : decimal_methods())
    op.methods.emplace_back([method](const Quadrature& q) { return method(q.integral(), q.scope); });
  return op;
}

}  // namespace

std::vector<Op> numerical_integral_ops() { return {declare(quadrature_declared())}; }

}  // namespace reckon
