// Pearson's tests of independence and of goodness of fit.
#pragma once

#include "math/areas/inference/results.h"

namespace reckon::inference {

struct ChiSquareTest : Question {
  using Question::Question;
  Expr observed = required("observed", takes::any);
  std::optional<Expr> expected = optional("expected", takes::any);
  Integer ddof = defaulted("ddof", takes::integer, "0");
  std::string correction = defaulted("correction", takes::word, "false", {.choices = "true false"});
};

Candidate find_chi_square(const ChiSquareTest& q);
Definition define_chi_square(const ChiSquareTest& q);

}  // namespace reckon::inference
