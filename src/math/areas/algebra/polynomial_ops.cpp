#include "math/areas/algebra/ops.h"

#include "math/areas/algebra/certificates.h"
#include "math/areas/algebra/divisors.h"
#include "math/areas/algebra/groebner.h"
#include "math/areas/algebra/polynomials.h"
#include "math/evidence/sampling.h"
#include "math/term/algebra.h"

namespace reckon {

namespace {

// The kernel proves no identity that holds a rounded decimal. Its two sides can still be compared.
template <typename Q, std::optional<Statement> (*Claim)(const Q&, const Candidate&)>
Check with_decimals_as(const Q& q, const Candidate& answer) {
  const std::optional<Statement> statement = Claim(q, answer);
  if (!statement || !statement->proposition.has_decimals()) return refuted();
  const Expr identity = conjuncts_of(statement->proposition)[0];
  const Check check = test_equal(identity[0], identity[1], q.scope);
  return check.passed() ? tested(statement->in_words + ", as far as the decimals go") : check;
}

}  // namespace

std::vector<Op> polynomial_ops() {
  return {
      declare<Values>({
          .name = "gcd",
          .doc = "The greatest common divisor of numbers or polynomials.",
          .examples = {{"gcd(84, 120)", "12"}, {"gcd(x^2 - 1, x^2 + 2*x + 1)", "x + 1"}},
          .keywords = "hcf gcf coprime ; highest factor",
          .methods = {by_common_divisors},
          .statement = is_gcd,
          .certify = certify_polynomials,
      }),
      declare<Values>({
          .name = "lcm",
          .doc = "The least common multiple of numbers or polynomials.",
          .examples = {{"lcm(4, 6, 10)", "60"}},
          .methods = {by_common_multiples},
          .statement = is_lcm,
          .certify = certify_polynomials,
      }),
      declare<Coefficient>({
          .name = "coeff",
          .doc = "The coefficient of var^n, after multiplying out.",
          .examples = {{"coeff((x + 2)^5, x, 3)", "40"}},
          .keywords = "coefficient ; polynomial term extract",
          .methods = {by_reading_off},
          .statement = is_coefficient,
          .test = with_decimals_as<Coefficient, is_coefficient>,
      }),
      declare<FormInVariable>({
          .name = "degree",
          .doc = "The degree of a polynomial; -inf for 0.",
          .examples = {{"degree((x^2 + 1)^3, x)", "6"}},
          .keywords = "; polynomial",
          .methods = {by_counting_coefficients},
          .statement = is_degree,
          .test = with_decimals_as<FormInVariable, is_degree>,
      }),
      declare<TwoPolynomials>({
          .name = "quo",
          .doc = "The quotient of polynomial long division.",
          .examples = {{"quo(x^3 + 1, x - 1, x)", "x^2 + x + 1"}},
          .keywords = "divide quotient ; synthetic",
          .methods = {quotient_by_long_division},
          .statement = is_quotient,
          .test = with_decimals_as<TwoPolynomials, is_quotient>,
      }),
      declare<TwoPolynomials>({
          .name = "rem",
          .doc = "The remainder of polynomial long division.",
          .examples = {{"rem(x^3 + 1, x - 1, x)", "2"}},
          .keywords = "; remainder",
          .methods = {remainder_by_long_division},
          .statement = is_remainder,
          .test = with_decimals_as<TwoPolynomials, is_remainder>,
      }),
      declare<TwoPolynomials>({
          .name = "resultant",
          .doc = "Eliminates the variable: it is 0 exactly when f and g share a root.",
          .examples = {{"resultant(x^2 - a, x - b, x)", "b^2 - a"}},
          .methods = {by_subresultants},
          .test = test_resultant,
      }),
      declare<OnePolynomial>({
          .name = "discriminant",
          .doc = "It is 0 exactly when the polynomial has a repeated root.",
          .examples = {{"discriminant(a*x^2 + b*x + c, x)", "b^2 - 4*a*c"}},
          .keywords = "; quadratic",
          .methods = {by_resultant_with_slope},
          .test = test_discriminant,
      }),
      declare<Generators>({
          .name = "groebner",
          .doc = "A reduced Groebner basis. The order is lex, grlex or grevlex.",
          .examples = {{"groebner([x^2 + y^2 - 1, x - y], [x, y])", "[x - y, 2*y^2 - 1]"}},
          .keywords = "ideal grobner elimination",
          .methods = {by_libraries},
          .test = test_basis,
      }),
  };
}

}  // namespace reckon
