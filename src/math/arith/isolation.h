// The real roots of a polynomial, each between two rationals. It is exact and counts its steps, so roots that are very
// close together or very far out cost only in proportion to their digits.
#pragma once

#include "math/term/expr.h"

namespace reckon {

class IsolatedRoot {
 public:
  IsolatedRoot(std::vector<Integer> coefficients, Rational low, Rational high);

  const Rational& low() const { return low_; }
  const Rational& high() const { return high_; }
  bool is_below(const Rational& point) const;
  void halve();

 private:
  int sign_at(const Rational& point) const;

  std::vector<Integer> coefficients_;
  Rational low_;
  Rational high_;
  int sign_below_;
};

// Of a polynomial with rational coefficients, lowest first, that is irreducible and not linear.
std::vector<IsolatedRoot> isolate_real_roots(const Exprs& coefficients);

}  // namespace reckon
