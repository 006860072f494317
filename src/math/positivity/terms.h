// The terms of a polynomial in floating point, to steer by.
#pragma once

#include <unordered_map>
#include "math/arith/forms.h"

namespace reckon {

// A key is linear in the exponents, so that the key of a neighbour is found by adding. Keys seldom collide, and if they
// do, the kernel only refuses a step.
ulong key_of_variable(size_t x);
ulong key_of_exponents(const Exponents& exponents);

struct RoughTerm {
  ulong key;
  long double coefficient;  // Doubles would overflow.
};

class RoughTerms {
 public:
  explicit RoughTerms(const Poly& p);

  const std::vector<RoughTerm>& all() const { return terms_; }  // In the polynomial's order.
  std::optional<long> place_of(ulong key) const;

 private:
  std::vector<RoughTerm> terms_;
  std::unordered_map<ulong, long> places_;
};

long double roughly(const fmpz* whole);
Rational rounded_down(long double positive, int bits);

}  // namespace reckon
