// Other forms of the same value.
#pragma once

#include "math/language/opaque_terms.h"

namespace reckon {

struct Form : Question {
  using Question::Question;
  Expr expr = required("expr", takes::any);
};

// For the forms that reach into sums and into the arguments of unknown functions.
struct DeepForm : Form, KnowsUnknowns {
  using Form::Form;
};

struct FormInVariable : Question {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
  Expr var = required("var", takes::variable);
};

struct Grouping : FormInVariable, KnowsUnknowns {
  using FormInVariable::FormInVariable;
};

struct Factoring : Form {
  using Form::Form;
  std::optional<Integer> modulus = optional("modulus", takes::integer);
};

Candidate by_simplifying(const Form& q);
Candidate by_multiplying_out(const Form& q);
Candidate by_opening_angles(const Form& q);
Candidate by_common_denominator(const Form& q);
Candidate by_factoring(const Factoring& q);
Candidate by_splitting_poles(const FormInVariable& q);
Candidate by_grouping_powers(const FormInVariable& q);

// Cancelling a factor widens the domain. These conditions narrow it again.
Exprs lost_poles(const Question& q, const Expr& value);
// Keeps from 0 each base that a split exponent has made a divisor, as x^(a - 1) becomes x^a/x.
Exprs poles_from_exponents(const Expr& before, const Expr& value, const Scope& scope);
Exprs divisors_free_of(const Expr& e, const Expr& x);

}  // namespace reckon
