// mod(a, m), even where a is too large to form.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct Remainder : Question {
  using Question::Question;
  Expr a = required("a", takes::held);
  Expr m = required("m", takes::scalar);

  // The argument a, evaluated. If it holds a huge power, it is a raw tower as kernel/integers.h defines one.
  struct Dividend {
    Expr value;
    std::string why_none = {};  // The evaluator's message, if it has no value.
  };
  const Dividend& dividend() const;

 private:
  mutable std::optional<Dividend> dividend_;
};
Candidate by_division(const Remainder& q);
Proof certify_periods(const Remainder& q, const Candidate& answer, const Statement& statement);
Check test_remainder(const Remainder& q, const Candidate& answer);

}  // namespace reckon
