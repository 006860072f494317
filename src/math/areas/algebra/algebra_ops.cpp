#include "math/areas/algebra/ops.h"

#include "math/areas/algebra/certificates.h"
#include "math/areas/algebra/form_checks.h"
#include "math/areas/algebra/modular_polynomials.h"
#include "math/areas/algebra/substitution.h"

namespace reckon {
namespace {

template <typename Q, std::optional<Statement> (*Claim)(const Q&, const Candidate&)>
Check tested_as(const Q& q, const Candidate& answer) {
  const Scope scope = has_opaque_part(q.expr) ? q.scope.with_assumptions(premises_of(q)) : q.scope;
  return test_form(Claim(q, answer), q.expr, answer, scope);
}

}  // namespace

std::vector<Op> algebra_ops() {
  return {
      declare<DeepForm>({
          .name = "simplify",
          .doc = "The shortest equal form that is found. Uses 'assume'.",
          .examples = {{"simplify(sin(x)^2 + cos(x)^2)", "1"},
                       {"simplify((x^2 - 1)/(x - 1))", "x + 1"},
                       {"simplify(sqrt(3 + 2*sqrt(2)))", "1 + sqrt(2)"}},
          .keywords = "reduce trigonometric identity denest rationalize ; trig fraction radical denominator algebraic",
          .methods = {by_simplifying},
          .statement = is_simplified,
          .test = tested_as<Form, is_simplified>,
          .always_tested = true,
      }),
      declare<WithModulus<DeepForm>>({
          .name = "expand",
          .doc = "Multiplies out products and powers. With a modulus, coefficients are from 0 to modulus - 1.",
          .examples = {{"expand((x + 1)^3)", "x^3 + 3*x^2 + 3*x + 1"}, {"expand((x + 1)^4, modulus=2)", "x^4 + 1"}},
          .keywords = "distribute brackets foil ; binomial polynomial parentheses",
          .methods = {by_modulus<by_multiplying_out, expansion_modulo>},
          .statement = by_modulus<is_multiplied_out, is_expansion_modulo>,
          .test = by_modulus<tested_as<Form, is_multiplied_out>, test_expansion_modulo>,
          .always_tested = true,
      }),
      declare<DeepForm>({
          .name = "expand_trig",
          .doc = "Opens sums and multiples of angles.",
          .examples = {{"expand_trig(sin(2*x))", "2*cos(x)*sin(x)"}},
          .keywords = "; double angle addition formula sum",
          .methods = {by_opening_angles},
          .statement = is_multiplied_out,
          .test = tested_as<Form, is_multiplied_out>,
          .always_tested = true,
      }),
      declare<Factoring>({
          .name = "factor",
          .doc = "Prime factors of a number, or irreducible factors of a polynomial over the rationals, or modulo a "
                 "prime.",
          .examples = {{"factor(360)", "2^3*3^2*5"},
                       {"factor(x^3 - x)", "x*(x - 1)*(x + 1)"},
                       {"factor(x^2 + 1, modulus=2)", "(x + 1)^2"}},
          .keywords = "factorize factorization ; prime finite field integer quadratic decomposition",
          .methods = {by_factoring},
          .statement = is_factorization,
          .certify = certify_polynomials,
          .test = test_factorization,
      }),
      declare<Form>({
          .name = "together",
          .doc = "One fraction, in lowest terms.",
          .examples = {{"together(1/x + 1/y)", "(x + y)/(x*y)"}},
          .keywords = "cancel ; combine common denominator add rational",
          .methods = {by_common_denominator},
          .statement = is_one_fraction,
          .test = tested_as<Form, is_one_fraction>,
          .always_tested = true,
      }),
      declare<FormInVariable>({
          .name = "apart",
          .doc = "Partial fractions over the rationals.",
          .examples = {{"apart(1/(x^2 - 1), x)", "1/(2*(x - 1)) - 1/(2*(x + 1))"}},
          .keywords = "; partial fraction decomposition expansion",
          .methods = {by_splitting_poles},
          .statement = is_in_partial_fractions,
          .certify = certify_polynomials,
          .test = tested_as<FormInVariable, is_in_partial_fractions>,
      }),
      declare<Grouping>({
          .name = "collect",
          .doc = "Groups the terms by powers of the variable.",
          .examples = {{"collect(a*x + b*x + c, x)", "(a + b)*x + c"}},
          .methods = {by_grouping_powers},
          .statement = is_grouped,
          .test = tested_as<FormInVariable, is_grouped>,
      }),
      declare<Replacement>({
          .name = "subs",
          .doc = "Puts a value in place of a variable. Several go in at once as [x = 1, y = 2], and a list of "
                 "solutions gives a list.",
          .examples = {{"subs(x^2 + y, x, 3)", "y + 9"}, {"subs(x*y, [x = 2, y = 5])", "10"}},
          .keywords = "substitute substitution replace plug evaluate ; point",
          .methods = {by_replacing},
          .statement = is_instance,
          .test = test_instance,
          .always_tested = true,
      }),
  };
}

}  // namespace reckon
