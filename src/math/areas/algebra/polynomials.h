// Polynomials in one variable, over the field of whatever else their coefficients hold.
#pragma once

#include "math/areas/algebra/forms.h"

namespace reckon {

struct Coefficient : FormInVariable {
  using FormInVariable::FormInVariable;
  Expr n = defaulted("n", takes::scalar, "1");
};

struct OnePolynomial : Question {
  using Question::Question;
  Expr f = required("f", takes::scalar);
  Expr var = required("var", takes::variable);
};

struct TwoPolynomials : Question {
  using Question::Question;
  Expr f = required("f", takes::scalar);
  Expr g = required("g", takes::scalar);
  Expr var = required("var", takes::variable);
};

Candidate by_reading_off(const Coefficient& q);
std::optional<Statement> is_coefficient(const Coefficient& q, const Candidate& answer);

Candidate by_counting_coefficients(const FormInVariable& q);
std::optional<Statement> is_degree(const FormInVariable& q, const Candidate& answer);

// The witness of each is the other.
Candidate quotient_by_long_division(const TwoPolynomials& q);
Candidate remainder_by_long_division(const TwoPolynomials& q);
std::optional<Statement> is_quotient(const TwoPolynomials& q, const Candidate& answer);
std::optional<Statement> is_remainder(const TwoPolynomials& q, const Candidate& answer);

Candidate by_subresultants(const TwoPolynomials& q);
Check test_resultant(const TwoPolynomials& q, const Candidate& answer);
Candidate by_resultant_with_slope(const OnePolynomial& q);
Check test_discriminant(const OnePolynomial& q, const Candidate& answer);

}  // namespace reckon
