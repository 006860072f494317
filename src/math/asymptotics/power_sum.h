// Series in one small positive t, with any real exponents.
#pragma once

#include "math/asymptotics/branch.h"

namespace reckon {

struct PowerTerm {
  Expr exponent;
  Expr coefficient;  // Free of t. It may be 0 in disguise.
};

struct PowerSum {
  std::vector<PowerTerm> terms;    // By rising exponent.
  std::optional<Expr> order = {};  // The rest is t^order times something that varies less than any power of t.

  bool is_zero() const { return terms.empty() && !order; }
  const Expr& low() const { return terms.empty() ? order.value() : terms[0].exponent; }  // NOLINT(*-optional-access)
};

// Each result is cut after a number of exponents, and is exact as far as it goes.
class PowerSums {
 public:
  using Normalise = std::function<Expr(const Expr& coefficient)>;
  PowerSums(Branch& branch, size_t length, Normalise normalise)
      : branch_(branch), length_(length), normalise_(std::move(normalise)) {}

  int compare(const Expr& exponent, const Expr& other) const;
  PowerSum sum(const std::vector<PowerSum>& parts) const;
  PowerSum product(const PowerSum& a, const PowerSum& b) const;
  PowerSum whole_power(const PowerSum& a, const Integer& exponent) const;  // It is positive.
  PowerSum scaled(const PowerSum& a, const Expr& factor, const Expr& shift = 0) const;

  // Of a series s whose exponents are positive.
  PowerSum binomial(const PowerSum& s, const Expr& exponent) const;  // (1 + s)^exponent.
  PowerSum exponential(const PowerSum& s) const;
  std::pair<PowerSum, PowerSum> cosine_and_sine(const PowerSum& s, int sign) const;  // Hyperbolic with the sign 1.
  PowerSum slope(const PowerSum& s) const;                                           // t times the derivative.
  PowerSum from_slope(const PowerSum& slope, const Expr& least_exponent) const;

 private:
  using Pair = std::array<Expr, 2>;
  using Step = std::function<Pair(const PowerTerm& of_s, const Expr& exponent, const Pair& coefficients)>;
  std::pair<PowerSum, PowerSum> solution(const PowerSum& s, const Step& step) const;
  template <typename Value>
  auto by_exponent() const;
  template <typename Map>
  PowerSum cut(const Map& parts, std::optional<Expr> order) const;
  std::optional<Expr> lower(const std::optional<Expr>& a, const std::optional<Expr>& b) const;

  Branch& branch_;
  size_t length_;
  Normalise normalise_;
};

}  // namespace reckon
