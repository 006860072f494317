// Polynomials in one variable, over the field of whatever else their coefficients hold.
#pragma once

#include "math/areas/algebra/forms.h"
#include "math/language/binders.h"

namespace reckon {

struct Coefficient : Question {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
  Expr var = required("var", takes::variable, {.facts = facts_of_continuous});
  Expr n = defaulted("n", takes::scalar, "1");
  std::string series = defaulted("series", takes::word, "true", {.choices = "true false"});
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

// The kernel proves no identity that holds a rounded decimal. The two sides of the first one can still be compared.
Check test_with_decimals(const std::optional<Statement>& statement, const Scope& scope);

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
