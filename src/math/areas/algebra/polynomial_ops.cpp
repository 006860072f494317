#include "math/areas/algebra/ops.h"

#include "math/areas/algebra/certificates.h"
#include "math/areas/algebra/divisors.h"
#include "math/areas/algebra/groebner.h"
#include "math/areas/algebra/modular_polynomials.h"

namespace reckon {

namespace {

template <typename Q, std::optional<Statement> (*Claim)(const Q&, const Candidate&)>
Check with_decimals_as(const Q& q, const Candidate& answer) {
  return test_with_decimals(Claim(q, answer), q.scope);
}

Check only_if_proved(const Question& /*q*/, const Candidate& /*answer*/) { return refuted(); }

}  // namespace

std::vector<Op> polynomial_ops() {
  return {
      declare<WithModulus<Values>>({
          .name = "gcd",
          .doc = "The greatest common divisor of numbers or polynomials. Modulo a prime it is monic.",
          .examples = {{"gcd(84, 120)", "12"},
                       {"gcd(x^2 - 1, x^2 + 2*x + 1)", "x + 1"},
                       {"gcd(x^2 + 1, x^3 + 1, modulus=2)", "x + 1"}},
          .keywords = "hcf gcf coprime ; highest factor polynomial mod",
          .methods = {by_modulus<by_common_divisors, gcd_modulo>},
          .statement = by_modulus<is_gcd, is_gcd_modulo>,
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
      declare<FormInVariable>({
          .name = "degree",
          .doc = "The degree of a polynomial; -inf for 0.",
          .examples = {{"degree((x^2 + 1)^3, x)", "6"}},
          .keywords = "; polynomial",
          .methods = {by_counting_coefficients},
          .statement = is_degree,
          .test = with_decimals_as<FormInVariable, is_degree>,
      }),
      declare<WithModulus<TwoPolynomials>>({
          .name = "quo",
          .doc = "The quotient of polynomial long division. With a modulus, coefficients are from 0 to modulus - 1.",
          .examples = {{"quo(x^3 + 1, x - 1, x)", "x^2 + x + 1"}, {"quo(x^2, 2*x + 1, x, modulus=5)", "3*x + 1"}},
          .keywords = "divide quotient ; synthetic",
          .methods = {by_modulus<quotient_by_long_division, quotient_modulo>},
          .statement = by_modulus<is_quotient, is_quotient_modulo>,
          .test = by_modulus<with_decimals_as<TwoPolynomials, is_quotient>, only_if_proved>,
      }),
      declare<WithModulus<TwoPolynomials>>({
          .name = "rem",
          .doc = "The remainder of polynomial long division. With a modulus, coefficients are from 0 to modulus - 1.",
          .examples = {{"rem(x^3 + 1, x - 1, x)", "2"}, {"rem(x^5, x^3 + x + 1, x, modulus=2)", "x^2 + x + 1"}},
          .keywords = "crc gf galois ; remainder finite field",
          .methods = {by_modulus<remainder_by_long_division, remainder_modulo>},
          .statement = by_modulus<is_remainder, is_remainder_modulo>,
          .test = by_modulus<with_decimals_as<TwoPolynomials, is_remainder>, only_if_proved>,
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
