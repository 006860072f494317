// Recurrences beyond those with whole steps and constant coefficients.
#pragma once

#include "math/areas/function_equations/problem.h"
#include "math/areas/sums/petkovsek.h"

namespace reckon {

// One solution, where the forcing is a sum of hypergeometric terms, each perhaps times a wave or a Fibonacci number.
std::optional<Expr> forced_sequence(const LinearEquation& linear, const Expr& n, const Scope& scope);

// For T(n) = a*T(n/b) + f(n) and its kin too.
Candidate rsolve_by_steps_or_division(const Recurrence& q);

// A question and an answer, as they are checked. One that divides its index is restated in k, where n = first*b^k.
class InSteps {
 public:
  InSteps(const Recurrence& q, const Candidate& given);
  FunctionProblem problem() const { return {equations_, functions_, true}; }

  const Scope& scope;
  Candidate answer;

 private:
  Expr equations_;
  Exprs functions_;
};

// Makes a statement, a search for a proof or a test of InSteps into one of the question.
template <auto kChecking>
constexpr auto in_steps = [](const Recurrence& q, const Candidate& given, const auto&... rest) {
  const InSteps restated(q, given);
  return kChecking(restated, restated.answer, rest...);
};

}  // namespace reckon
