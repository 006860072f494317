// One part of an integrand in a chart, as a product of powers of polynomials in t, and the way back to waves.
#pragma once

#include "math/integrands/waves/charts.h"

namespace reckon::wave_family {

std::pair<Expr, Expr> line_in(const Expr& e, const Expr& t);  // The slope and the offset. Fails if it has none.

struct PowerProduct {
  Expr scale = 1;
  std::map<Expr, Expr> powers;  // No exponent is 0, and no two linear bases have the same zero.

  void multiply(const Expr& base, const Expr& exponent);
  void multiply(const PowerProduct& other, const Expr& exponent = 1);
  Expr exponent_of(const Expr& base) const;
  PowerProduct whole_part() const;  // Each exponent, which is a number, is rounded down. The scale is 1.
  Expr without_scale() const;
  Expr value() const { return scale * without_scale(); }
};

// The integrand by t is whole*radical.
class Piece {
 public:
  // With `is_complex`, t^2 + 1 has two factors.
  Piece(const Problem& problem, const Chart& chart, const std::vector<Radical>& radicals, const Graded& part,
        bool is_complex);

  const Problem& problem;
  const Chart& chart;
  PowerProduct square;  // w^2.
  PowerProduct whole;
  Expr radical;  // In s and c: the roots, and w if it has an odd power.
  // It is `radical` up to a factor that is constant on each interval. That is 1 or -1 if `is_square_root`.
  PowerProduct roots;
  bool is_square_root = true;
  long misfits = 0;  // How many roots have a base that is not a power of t, and had to be taken apart.

  PowerProduct over_w() const;                // With no roots, the integrand is this, divided by `radical`.
  PowerProduct factors(const Expr& e) const;  // Exact for a rational function of t.
  long degree(const Expr& base) const;        // -1 unless it is a polynomial.
  // Writes equal powers of the two factors of w^2 as one.
  PowerProduct with_square(PowerProduct product) const;

  Expr in_sine_and_cosine(const Expr& e) const;
  // Whole powers join the roots or become powers of w, where that is shorter.
  Expr spelled(const Expr& e) const { return problem.in_waves(in_sine_and_cosine(e)); }
  // Up to a constant. With `is_cleared`, log(a + b*tan) is log(a*cos + b*sin) - log(cos).
  Expr logarithm(const Expr& base, bool is_cleared) const;

 private:
  struct Line {
    Expr zero;
    Expr base;
    Expr slope;
  };
  Line line_through(const Expr& zero) const;
  void take_polynomial(PowerProduct& product, const Expr& polynomial, const Expr& exponent) const;
  void take_radical(const Radical& root, bool may_stay_whole);
  // Times the parts, and with so many squares of w taken out.
  Expr product_in_sine_and_cosine(const PowerProduct& product, const Expr& squares, Exprs parts) const;

  std::vector<Line> lines_;                          // Those that are under roots keep their spelling.
  Substitution originals_;                           // Bases in t, and the equal ones in s and c.
  std::map<Expr, std::pair<Expr, Expr>> absorbers_;  // A base in t, as the base of a root over a monomial.
};

}  // namespace reckon::wave_family
