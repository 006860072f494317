#include "math/areas/sequences/ops.h"

#include "math/areas/sequences/coefficient.h"
#include "math/areas/sequences/guessing.h"
#include "math/language/binders.h"

namespace reckon {
namespace {

// A coefficient depends only on what is close to 0.
Fate fate_at_origin(const Coefficient& q, const Expr& condition) {
  return fate_near(condition, q.var, 0, 0, q.scope) == Fate::discharged ? Fate::discharged : Fate::kept;
}

}  // namespace

std::vector<Op> sequence_ops() {
  return {
      declare<Coefficient>({
          .name = "coeff",
          .doc = "The coefficient of var^n, after multiplying out. Of a generating function, it is that in the series "
                 "at 0, unless series=false, and n may be a symbol.",
          .examples = {{"coeff((x + 2)^5, x, 3)", "40"},
                       {"coeff(x/(1 - x - x^2), x, 50)", "12586269025"},
                       {"coeff((1 - sqrt(1 - 4*x))/(2*x), x, n)", "binomial(2*n, n)/(n + 1)"}},
          .keywords = "coefficient generating ogf egf SeriesCoefficient ; polynomial term extract function nth general",
          .methods = {coefficient_of_powers, coefficient_in_rationals, coefficient_by_series_op,
                      coefficient_by_formula},
          .statement = is_coefficient_of_series,
          .test = test_coefficient,
          .fate = fate_at_origin,
      }),
      declare<FirstTerms>({
          .name = "find_sequence",
          .doc = "A guess at the nth term, the first being at n = start: a polynomial, a sum of powers, a ratio of "
                 "polynomials or of factorials. It needs terms to spare.",
          .examples = {{"find_sequence([2, 6, 12, 20, 30], n)", "n*(n + 1)"},
                       {"find_sequence([1, 1, 2, 6, 24, 120], n, start=0)", "factorial(n)"}},
          .keywords = "guess pattern oeis FindSequenceFunction ; next nth term formula rule closed form continue",
          .methods = {by_guessing},
          .test = test_guess,
      }),
  };
}

}  // namespace reckon
