// What a call of `minimize` or `maximize` asks. Throughout, `sign` is 1 for the greatest value and -1 for the least.
#pragma once

#include "math/areas/extrema/extremum.h"
#include "math/areas/optimisation/problem.h"

namespace reckon {

struct Optimum : Question {
  Optimum(Call& call, int sign);
  Expr expr = required("expr", takes::scalar);
  Exprs var = required("var", takes::unknowns);
  // Each is a bound or, if it is a list or a condition, constraints. They are not of the kind `bound`, since `assume`
  // constrains the variables and need not hold at them.
  std::optional<Expr> lower = optional("lower", takes::any);
  std::optional<Expr> upper = optional("upper", takes::any);
  std::optional<Expr> constraints = optional("constraints", takes::any);

  const CostProblem& problem() const { return problem_; }
  bool has_constraints() const { return !stated_.empty(); }  // Besides bounds and assumptions.
  std::optional<Extremum> in_one_variable() const;           // If it has no other symbol.

 private:
  void read_again_if_hiding_constants(Call& call);
  void sort_arguments();
  void take_assumptions_of_families(Call& call);
  void take_definitions(const Call& call);
  void pose();

  Exprs stated_;
  Substitution with_facts_;  // The variables that have more facts than their own names were given.
  CostProblem problem_;
};

}  // namespace reckon
