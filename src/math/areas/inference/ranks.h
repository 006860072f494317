// Tests on ranks. The methods sort and use sums of ranks, and the definitions count pairs.
#pragma once

#include "math/areas/inference/results.h"

namespace reckon::inference {

struct TwoSamples : Question {
  using Question::Question;
  Expr xs = required("xs", takes::any);
  Expr ys = required("ys", takes::any);
};
Candidate find_spearman(const TwoSamples& q);
Definition define_spearman(const TwoSamples& q);

struct RankSumTest : TwoSamples {
  using TwoSamples::TwoSamples;
  std::string alternative = defaulted("alternative", takes::word, "two-sided", {.choices = kAlternatives});
};
Candidate find_mann_whitney(const RankSumTest& q);
Definition define_mann_whitney(const RankSumTest& q);

}  // namespace reckon::inference
