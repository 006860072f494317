// One decimal root near a guess.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct NumericalSolve : Question {
  using Question::Question;
  Expr equality = required("equation", takes::any);
  Expr var = required("var", takes::variable);
  Expr near = required("near", takes::scalar);

  Expr gap() const;          // What must vanish.
  Exprs conditions() const;  // What is assumed of the variable, and what the equation needs of it.
};

std::optional<Candidate> solve_by_newton(const NumericalSolve& q);
std::optional<Proof> enclose_root(const NumericalSolve& q, const Candidate& answer, const Statement& statement);
Check test_root(const NumericalSolve& q, const Candidate& answer);

}  // namespace reckon
