// The arguments of probability and expectation, evaluated with the variables bound.
#pragma once

#include "math/areas/distributions/variables.h"
#include "math/language/question.h"

namespace reckon::chance {

struct Problem {
  Variables variables;
  Expr body;   // A formula or a condition.
  Expr given;  // A condition.
  Grounds grounds;
  Hypotheses on_variables;  // What the body needs of them, which is not among the grounds.
  Exprs requirements;       // What the distributions need of their parameters.
  Substitution names;       // From the variables' symbols to those that were written.
};

// The raw arguments. Fails with bad_input if they have the wrong shape, or if one variable's parameters hold another.
Problem read_problem(const Question& q, const Expr& body, const Expr& variables, std::optional<Expr> given);

}  // namespace reckon::chance
