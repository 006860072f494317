// A rational function with linear poles, alone or over the square root of a polynomial of degree 1 or 2.
#pragma once

#include "math/arith/ring.h"
#include "math/integrands/waves/piece.h"

namespace reckon::wave_family {

struct PoleTerm {
  Expr coefficient;
  Expr part;  // In t.
};

// With y the root, or 1 if there is none, the integral is y*algebraic plus that of the remainder over y.
struct Reduction {
  std::vector<PoleTerm> algebraic;
  std::optional<Exprs> joined;      // The factors of `algebraic` over one denominator, if that is free of parameters.
  std::vector<PoleTerm> remainder;  // Each part is 1 or the reciprocal of a linear base.
};

class PartialFractions {
 public:
  // One base of the denominator may be a quadratic with numbers as coefficients. The radicand is a product of bases.
  PartialFractions(const PowerProduct& f, const Expr& t, const Expr& radicand);

  // Takes out the polynomial part, and the fractions over t and over the quadratic.
  std::vector<PoleTerm> take_monomials();
  Reduction reduced();

 private:
  using Series = std::vector<Ratio>;

  Series coefficients_of(const Ratio& polynomial) const;
  Ratio value_at(const Ratio& polynomial, const Ratio& place) const;
  Ratio zero_of(const Expr& line) const;
  void lower_pole(const Expr& base, Series& series);
  void lower_polynomial();

  Expr t_;
  Expr radicand_;
  Ring ring_;
  size_t place_of_t_;
  std::map<Expr, Series> poles_;  // By the base. Entry k is over its power k + 1.
  Series polynomial_;
  std::vector<PoleTerm> over_quadratic_;
  std::vector<std::pair<Ratio, Expr>> algebraic_;
};

}  // namespace reckon::wave_family
