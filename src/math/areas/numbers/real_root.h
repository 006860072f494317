// The real nth root, where x^(1/n) would be the principal one.
#pragma once

#include "math/language/op.h"

namespace reckon {

struct RealRoot : Question {
  using Question::Question;
  Expr x = required("x", takes::scalar);
  Integer n = required("n", takes::integer);

  bool is_even() const { return n % 2 == 0; }
};
Candidate by_sign_and_size(const RealRoot& q);
std::optional<Statement> is_real_root(const RealRoot& q, const Candidate& answer);
Check test_real_root(const RealRoot& q, const Candidate& answer);

}  // namespace reckon
