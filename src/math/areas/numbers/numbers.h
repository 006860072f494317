// Decimals of constants, and the ways back from a decimal to a constant.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct Approximation : Question {
  using Question::Question;
  Expr expr = required("expr", takes::any);
  std::optional<Integer> digits = optional("digits", takes::digits);
};
Candidate by_enclosures(const Approximation& q);

struct Identification : Question {
  using Question::Question;
  Expr decimal = required("decimal", takes::scalar);
};
Candidate by_matching_digits(const Identification& q);
Check test_identified(const Identification& q, const Candidate& answer);

struct MinimalPolynomial : Question {
  using Question::Question;
  Expr number = required("number", takes::scalar);
  std::optional<Expr> var = optional("var", takes::variable);

  Expr x() const { return var.value_or(Expr::symbol("x")); }
};
Candidate by_calcium(const MinimalPolynomial& q);

}  // namespace reckon
