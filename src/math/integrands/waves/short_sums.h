// Sums whose like terms are joined and whose coefficients are factored.
#pragma once

#include "math/term/walk.h"

namespace reckon::wave_family {

Expr factored_times(const Expr& coefficient, const Expr& part);

class TermSum {
 public:
  explicit TermSum(Expr x) : x_(std::move(x)) {}
  void add(const Expr& coefficient, const Expr& e);  // Constant factors are spread over sums.
  Expr total() const;

 private:
  Expr x_;
  std::map<Expr, Exprs> coefficients_;
};

}  // namespace reckon::wave_family
