#include "math/areas/fitting/fits.h"
#include "math/areas/fitting/interpolation.h"
#include "math/areas/fitting/ops.h"

namespace reckon {
namespace {

template <typename Q>
Op declare_fit(Declaration<Q> op) {
  op.statement = [](const Q& q, const Candidate& answer) { return statement_of_fit(proposal_of(q, answer)); };
  op.certify = [](const Q& q, const Candidate& answer, const Statement& statement) {
    return statement.proposition.is_call("and") ? certificates_for(statement, q.scope.assuming(answer.conditions))
                                                : Proof();
  };
  op.test = [](const Q& q, const Candidate& answer) {
    return test_fit(proposal_of(q, answer), q.scope.assuming(answer.conditions));
  };
  return declare(std::move(op));
}

}  // namespace

std::vector<Op> fitting_ops() {
  return {
      declare_fit<fitting::PolynomialFit>({
          .name = "polyfit",
          .doc = "The least-squares polynomial in var. Without var, its coefficients, highest first as in NumPy.",
          .examples = {{"polyfit([0, 1, 2, 3], [1, 0, 2, 7], 2, x)", "3*x^2/2 - 5*x/2 + 1"},
                       {"polyfit([0, 1, 2], [1, 2, 4], 1)", "[3/2, 5/6]"}},
          .keywords = "trendline ; polynomial quadratic cubic parabola regression",
          .methods = {fitting::find_polynomial},
      }),
      declare_fit<fitting::CurveFit>({
          .name = "fit",
          .doc =
              "The parameters with which a model fits data by least squares, with standard errors in a note. If it is "
              "not linear in them, the minimum is local; start is optional. For several variables, xs has a list for "
              "each.",
          .examples = {{"fit(a*exp(b*x), [a, b], x, [0, 1, 2, 3], [5, 3, 2, 1])",
                        "[a = 5.00129487534796, b = -0.497098715075246]"},
                       {"fit(a*x + b*y, [a, b], [x, y], [[1, 0, 1], [0, 1, 1]], [1, 2, 4])", "[a = 4/3, b = 7/3]"}},
          .keywords = "curve_fit curvefit findfit find_fit nonlinearmodelfit nls lsqcurvefit nonlinear fitting ; curve "
                      "model exponential logistic gaussian multiple regression calibrate",
          .methods = {fitting::find_curve},
      }),
      declare_claiming(
          fitting::claims_of_interpolant,
          {
              .name = "interpolate",
              .doc = "The polynomial of least degree through the points [x, y], in var or at a number.",
              .examples = {{"interpolate([[0, 1], [1, 3], [2, 9]], x)", "2*x^2 + 1"},
                           {"interpolate([[0, 1], [4, 3]], 1)", "3/2"}},
              .keywords = "lagrange interpolation interpolating interpolatingpolynomial ; through points newton",
              .methods = {fitting::find_interpolant},
          }),
  };
}

}  // namespace reckon
