// Polynomials in one variable, as lists of factored coefficients.
#pragma once

#include "math/integrands/rational/field.h"

namespace reckon::fractions {

class Dense {
 public:
  Dense() = default;
  explicit Dense(Scalars coefficients);  // Lowest first.
  static Dense constant(const Scalar& value) { return Dense(Scalars{value}); }
  static Dense monomial(const Scalar& value, long degree);

  long degree() const { return std::ssize(coefficients_) - 1; }  // -1 for 0.
  bool is_zero() const { return coefficients_.empty(); }
  const Scalar& operator[](long k) const;
  const Scalar& leading() const { return coefficients_.back(); }
  const Scalars& coefficients() const { return coefficients_; }
  long step() const;  // The greatest k for which it is a polynomial in x^k.
  bool is_numeric() const;

  Dense slope() const;
  Dense power(long exponent) const;
  Dense at(const Dense& inner) const;
  Dense deflated(long k) const;  // p, if this is p(x^k).
  Dense inflated(long k) const;
  Dense factored() const;  // Each coefficient.
  Scalar value_at(const Scalar& place) const;

  // The common factor of the coefficients, and what is left, as a polynomial in `variable`.
  std::pair<Scalar, Expr> content_and_rest(const Expr& variable) const;
  Expr times(const Expr& variable, Exprs factors) const;
  Expr to_expr(const Expr& variable) const;  // Term by term.

  friend Dense operator+(const Dense& a, const Dense& b);
  friend Dense operator-(const Dense& a, const Dense& b) { return a + b * -1; }
  friend Dense operator*(const Dense& a, const Scalar& b);
  friend Dense operator*(const Dense& a, const Dense& b) { return product(a, b, a.degree() + b.degree() + 1); }
  friend Dense operator/(const Dense& a, const Dense& b) { return divided(a, b).first; }
  friend Dense operator%(const Dense& a, const Dense& b) { return divided(a, b).second; }

  static Dense product(const Dense& a, const Dense& b, long terms);  // Of series.
  static std::pair<Dense, Dense> divided(const Dense& a, const Dense& b);

 private:
  Scalars coefficients_;
};

Dense series_power(const Dense& base, long exponent, long terms);  // The constant term is not 0.
// The first remainder of Euclid's algorithm of at most that degree, and what multiplies `value` to give it.
std::pair<Dense, Dense> small_multiple(const Dense& value, const Dense& modulus, long degree);
Dense inverse(const Dense& value, const Dense& modulus);

struct Factor {
  Dense base;
  long exponent;
};
struct Product {
  Scalar unit;
  std::vector<Factor> factors;
};
Product as_product(const Scalar& value, Field& field);  // With a factor for each atom that holds the variable.
std::vector<Dense> irreducible_factors(const Dense& p, Field& field);
std::pair<Dense, Dense> as_fraction(const Scalar& value, Field& field);

}  // namespace reckon::fractions
