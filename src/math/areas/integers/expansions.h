// A number written out as a continued fraction, or in a base.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct ContinuedFraction : Question {
  using Question::Question;
  Expr x = required("x", takes::scalar);
  std::optional<Integer> terms = optional("terms", takes::integer);

  size_t most_terms() const;
};
Candidate by_enclosed_quotients(const ContinuedFraction& q);
// For a statement that needs more precision than the kernel uses.
Check test_by_finer_enclosures(const ContinuedFraction& q, const std::optional<Statement>& statement);

struct Digits : Question {
  using Question::Question;
  Integer n = required("n", takes::integer);
  Integer base = defaulted("base", takes::integer, "10");
};
Candidate by_halving(const Digits& q);

struct FromDigits : Question {
  using Question::Question;
  Exprs digits = required("digits", takes::list);
  Integer base = defaulted("base", takes::integer, "10");
};
Candidate by_joining_halves(const FromDigits& q);

}  // namespace reckon
