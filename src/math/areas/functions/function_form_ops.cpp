#include "math/areas/functions/ops.h"

#include "math/areas/functions/questions.h"
#include "math/areas/solving/solution_region.h"

namespace reckon {

std::vector<Op> function_form_ops() {
  return {
      declare<RealDomain>({
          .name = "domain",
          .doc = "The condition on a real variable, or a list of them, under which each part of a formula as it is "
                 "written is real and has a value.",
          .examples = {{"domain(sqrt(x + 2)/(x - 3), x)", "x >= -2 and x != 3"},
                       {"domain(log(1 - x^2), x)", "-1 < x and x < 1"}},
          .keywords = "functiondomain continuous_domain ; where defined undefined excluded values restrictions",
          .methods = {by_solving_requirements},
          .statement = is_domain,
          .certify = [](const RealDomain& q, const Candidate&,
                        const Statement& statement) { return prove_region(statement.proposition, q.vars[0]); },
          .test = test_domain,
          .always_tested = true,
      }),
      declare<Quadratic>({
          .name = "complete_square",
          .doc = "A quadratic as a*(var + h)^2 + k. With a list of variables each gets its square in turn, and an "
                 "equation gets the squares on its left.",
          .examples = {{"complete_square(2*x^2 + 12*x + 7, x)", "2*(x + 3)^2 - 11"},
                       {"complete_square(x^2 + y^2 = 4*x - 6*y, [x, y])", "(x - 2)^2 + (y + 3)^2 = 13"}},
          .keywords = "completing completesquare vertex ; form parabola circle conic standard",
          .methods = {by_completing_squares},
          .statement = is_completed_square,
      }),
  };
}

}  // namespace reckon
