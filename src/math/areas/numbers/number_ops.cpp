#include "math/areas/numbers/ops.h"

#include "math/areas/numbers/numbers.h"
#include "math/areas/numbers/real_root.h"
#include "math/arith/polynomial.h"
#include "math/kernel/decimals.h"
#include "math/kernel/polynomials.h"
#include "math/term/algebra.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

Statement is_rounded(const Approximation& q, const Candidate& answer) {
  return {rounds_to(q.expr, answer.value), "each digit is fixed by a rigorous enclosure"};
}

std::optional<Statement> is_minimal(const MinimalPolynomial& q, const Candidate& answer) {
  const Exprs c = coefficients(answer.value, q.x()).value_or(Exprs());
  if (c.empty() || !std::ranges::all_of(c, &Expr::is_integer)) return std::nullopt;
  return Statement{call("and", {is_irreducible(answer.value), equation(substitute(answer.value, q.x(), q.number), 0)}),
                   "it is irreducible, and vanishes at the number"};
}

}  // namespace

std::vector<Op> number_ops() {
  return {
      declare<Approximation>({
          .name = "N",
          .doc = "A decimal with every printed digit certified. Up to a million digits.",
          .examples = {{"N(pi, 30)", "3.14159265358979323846264338328"},
                       {"N(exp(pi*sqrt(163)), 33)", "262537412640768743.999999999999250"}},
          .keywords =
              "numerical approximate float decimal precision ; evaluate digits significant figures places fraction pi",
          .methods = {by_enclosures},
          .statement = is_rounded,
      }),
      declare<Identification>({
          .name = "identify",
          .doc = "Finds a short closed form that has these digits.",
          .examples = {{"identify(1.2020569031595942854)", "zeta(3)"}, {"identify(0.7853981633974483)", "pi/4"}},
          .keywords = "recognize guess ; constant exact decimal fraction convert",
          .methods = {by_matching_digits},
          .test = test_identified,
      }),
      declare<MinimalPolynomial>({
          .name = "minpoly",
          .doc = "The minimal polynomial of an algebraic number, with whole coefficients.",
          .examples = {{"minpoly(sqrt(2) + sqrt(3), x)", "x^4 - 10*x^2 + 1"}},
          .methods = {by_calcium},
          .statement = is_minimal,
      }),
      declare<RealRoot>({
          .name = "real_root",
          .doc = "The real nth root, which for odd n has the sign of x. x^(1/n) is the principal root instead.",
          .examples = {{"real_root(-32, 5)", "-2"}, {"real_root(x, 3)", "cbrt(x)"}},
          .keywords = "radical surd nthroot ; nth cube fifth odd negative",
          .methods = {by_sign_and_size},
          .statement = is_real_root,
          .test = test_real_root,
      }),
  };
}

}  // namespace reckon
