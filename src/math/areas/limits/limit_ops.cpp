// Limits, series and residues. The kernel has no rule for them, so they are at most tested.
#include "math/areas/limits/ops.h"

#include "math/areas/limits/questions.h"
#include "math/language/binders.h"

namespace reckon {

std::vector<Op> limit_ops() {
  return {
      declare<LimitQuestion>({
          .name = "limit",
          .doc = "The limit from both sides, or from above with dir=\"+\", or from below with dir=\"-\".",
          .examples = {{"limit(sin(x)/x, x, 0)", "1"},
                       {"limit((1 + 1/n)^n, n, inf)", "e"},
                       {"limit(1/x, x, 0, dir=\"+\")", "inf"}},
          .keywords = "approaches tends asymptote lhopital ; infinity one sided sequence",
          .methods = {by_expansion, without_expansion},
          .test = test_limit,
          .fate = [](const LimitQuestion& q, const Expr& c) { return fate_near(c, q.x, q.point, q.side(), q.scope); },
      }),
      declare<SeriesQuestion>({
          .name = "series",
          .doc = "The Taylor, Laurent, Puiseux or asymptotic series, up to but not including the order. For several "
                 "variables, give lists as var and point.",
          .examples = {{"series(exp(x), x, 0, 4)", "1 + x + x^2/2 + x^3/6 + O(x^4)"},
                       {"series(x/(x + 1), x, inf, 3)", "1 - 1/x + 1/x^2 + O(1/x^3)"}},
          .keywords = "taylor maclaurin laurent asymptotic ; expansion power approximation polynomial linearization",
          .methods = {series_by_expansion, without_series},
          .test = test_series,
      }),
      declare<MultivariateSeries>({
          .name = "multivariate_series",
          .doc = "The Taylor series in several variables, with the terms whose total degree is below the order. Also "
                 "written series(expr, [x, y], [a, b], order).",
          .examples = {{"multivariate_series(exp(x)*sin(y), [x, y], [0, 0], 3)", "y + x*y + O((abs(x) + abs(y))^3)"}},
          .keywords = "mtaylor multivariable bivariate ; two several variables",
          .methods = {by_composing_series},
          .test = test_multivariate_series,
      }),
      declare<Residue>({
          .name = "residue",
          .doc = "The coefficient of 1/(var - point) in the Laurent series.",
          .examples = {{"residue(1/(z^2 + 1), z, i)", "-i/2"}},
          .keywords = "pole contour ; complex integral theorem",
          .methods = {by_laurent_series},
          .test = test_residue,
      }),
  };
}

}  // namespace reckon
