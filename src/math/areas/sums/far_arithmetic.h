// Arithmetic on functions of x that are known from some place on. It fails as `unable` where it has no bound.
#pragma once

#include "math/areas/sums/far_bounds.h"

namespace reckon {

// A short sum, the largest scale first. Each coefficient may vary with x within its ball.
using FarValue = std::vector<FarTerm>;

class FarArithmetic {
 public:
  explicit FarArithmetic(const Integer& start) : start_(Rational(start)) {}

  static FarValue constant(const Ball& c);
  static FarValue scaled(FarValue v, const Ball& c, const FarScale& scale = {});
  FarValue sum(FarValue total, const FarValue& more) const;
  FarValue product(const FarValue& a, const FarValue& b) const;
  FarValue power(const FarValue& v, const Rational& exponent) const;
  FarValue logarithm(const FarValue& v) const;
  FarValue exponential(const FarValue& v) const;

  FarTerm collapsed(const FarValue& v) const;
  Ball range_of(const FarScale& scale) const;
  bool require_large(const FarValue& v) const;  // Its real part must be 3 or more. Whether it is real.

  // v is lead's scale times its coefficient plus `rest`, and `span` holds all from that coefficient to that sum.
  struct Factored {
    FarTerm lead;
    FarValue rest;
    Ball span;
  };
  Factored with_constant_out(FarValue v) const;  // The scale is 1. The span is not finite if v is unbounded.

 private:
  Factored with_lead_out(const FarValue& v) const;
  Ball range_of(const FarValue& v) const;
  FarTerm absorbing(const FarTerm& a, const FarTerm& b) const;
  FarValue vanishing_exponential(const FarTerm& exponent) const;

  Ball start_;
};

[[noreturn]] void no_far_bound();

}  // namespace reckon
