// The questions of probability and expectation, with their method and test.
#pragma once

#include "math/areas/distributions/problem.h"
#include "math/language/op.h"

namespace reckon::chance {

template <bool kIsEvent>
struct AboutVariables : Question {
  using Question::Question;
  Expr body = required(kIsEvent ? "condition" : "expr", takes::held);
  Expr variables = required("variables", takes::held);
  std::optional<Expr> condition = optional("given", takes::held);

  const Problem& problem() const {
    if (!problem_) problem_ = read_problem(*this, body, variables, condition);
    return *problem_;
  }

 private:
  mutable std::optional<Problem> problem_;
};

// A condition counts as 1 where it holds, and as 0 elsewhere.
Candidate find_mean_of(const Problem& problem, const Question& q);
Check test_mean_of(const Problem& problem, const Question& q, const Candidate& answer);

}  // namespace reckon::chance
