// One decimal root near a guess.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct NumericalSolve : Question {
  using Question::Question;
  Expr equality = required("equation", takes::any);
  Exprs unknowns = required("var", takes::unknowns, {.one_unless_list = true});
  Expr near = required("near", takes::any);

  bool is_system() const;    // As it is written, so a list of one equation is one.
  Exprs conditions() const;  // What is assumed of the unknowns, and what the equations need of them.
  // For one equation:
  const Expr& var() const { return unknowns[0]; }
  Expr gap() const;  // What must vanish.
  Expr guess() const;
};

long bits_for_root(const Scope& scope);

std::optional<Candidate> solve_by_newton(const NumericalSolve& q);
std::optional<Proof> enclose_root(const NumericalSolve& q, const Candidate& answer, const Statement& statement);
Check test_root(const NumericalSolve& q, const Candidate& answer);

}  // namespace reckon
