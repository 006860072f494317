// Tests that add up the chances of counts. Two-sided, they take each count that is no more likely than the one seen.
#pragma once

#include "math/areas/inference/results.h"

namespace reckon::inference {

// Draws from an urn, and how many of them were successes. Each count from 0 to `draws` is possible.
struct Draws {
  long draws;
  long seen;
  std::optional<Expr> chance;  // If they are put back.
  long successes = 0;          // In the urn, if they are not.
  long failures = 0;
  std::string alternative = {};

  long mode() const;
  bool is_few() const;  // Enough for exact fractions.
};

struct FisherTest : Question {
  using Question::Question;
  Matrix table = required("table", takes::matrix);
  std::string alternative = defaulted("alternative", takes::word, "two-sided", {.choices = kAlternatives});

  Draws draws() const;
};

struct BinomialTest : Question {
  using Question::Question;
  Integer k = required("k", takes::integer);
  Integer n = required("n", takes::integer);
  Expr p = defaulted("p", takes::scalar, "1/2");
  std::string alternative = defaulted("alternative", takes::word, "two-sided", {.choices = kAlternatives});

  Draws draws() const;
};

// The methods go from each chance to the next by their ratio. The checks take each from binomial coefficients.
Candidate find_fisher(const FisherTest& q);
Candidate find_binomial(const BinomialTest& q);
std::optional<Statement> is_sum_of_chances(const Draws& d, const Candidate& answer);
Check test_sum_of_chances(const Draws& d, const Candidate& answer);

}  // namespace reckon::inference
