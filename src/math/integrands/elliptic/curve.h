// The curve y^2 = P(t) of a sheet, where P has no repeated factor, and the way back from t and y to printed terms.
//
// Here y is the product of the sheet's own roots, over a rational function. So it has the right sign everywhere.
#pragma once

#include "math/arith/enclose.h"
#include "math/integrands/elliptic/sheet.h"

namespace reckon {

constexpr size_t kCubic = 3;  // The two degrees of genus 1.
constexpr size_t kQuartic = 4;

class RootCurve {
 public:
  explicit RootCurve(RootSheet of);

  RootSheet sheet;
  Exprs factors;    // Of P: those that hold t.
  Expr scale;       // The rest of P.
  Expr polynomial;  // P.
  size_t degree = 0;

  // Whether x passes through this value of t and turns back, as it does at 0 for t = x^2 and at 1 for t = cos(x).
  bool turns_at(const Expr& place) const;
  Expr leading() const;                                                       // Of P.
  Expr numerator() const { return sheet.rational * cofactor_ * polynomial; }  // The differential is this*dt/y.

  // A rational function of t, times powers of the sheet's roots, times a term that is ready to print.
  struct Monomial {
    Expr rational = 1;
    std::vector<long> powers;
    Expr rest = 1;
  };
  Expr written(const Monomial& monomial) const;
  Expr times_y(const Expr& rational) const { return over_y({rational * polynomial}); }
  Expr over_y(Monomial monomial) const;
  Expr principal_root(const Expr& square) const;
  Monomial some_root(const Expr& square) const;  // Of either sign, and as short as the sheet's roots can make it.

  // Forms are chosen to be real for typical values: parameters in (0, 1) that fall in the order of their names. This
  // decides only the form. Each form is right for all values.
  double typical(const Expr& constant) const;  // NaN if it is not real.
  // A value of t from each stretch between the zeros on which the fewest roots are imaginary.
  std::vector<double> real_places(std::vector<double> zeros) const;

 private:
  using Powers = std::map<Expr, long>;
  struct Product {
    Rational number;
    Powers powers;

    explicit Product(const Expr& e);
    void multiply(const Product& other, long times);
    Expr value() const;
  };
  size_t cost(const Product& product) const;
  void absorb(Product& product, std::vector<long>& powers) const;
  std::pair<Rational, Expr> written_parts(Product product, std::vector<long> powers) const;
  Expr principal_root(Product square) const;

  Expr cofactor_;  // The product of the roots, over y.
  std::vector<Product> squares_;
  Point typical_;
};

Expr neat_constant(const Expr& constant);
Expr some_constant_root(const Expr& square);  // Of either sign.

}  // namespace reckon
