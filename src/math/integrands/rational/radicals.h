// The parts of by_rationalising. Each uses of a root only that its power is the radicand, unless it says otherwise.
#pragma once

#include "math/integrands/common/integrator.h"
#include "math/integrands/rational/dense.h"

namespace reckon::fractions {

bool is_root_in(const Expr& e, const Expr& x);  // A power of something in x, with a fraction as its exponent.

struct Radicand {
  Expr base;
  long index;  // The least common denominator of its exponents.
};
std::vector<Radicand> innermost_radicands(const Expr& f, const Expr& x);

// f with `root` put for the root of the radicand, and `old_variable` for x elsewhere.
Expr in_new_variable(const Expr& f, const Radicand& radicand, const Expr& root, const Expr& x,
                     const Expr& old_variable);
// Integrates g in t, puts `value` for t, and shortens the sums that this leaves.
std::optional<Expr> integral_through(const Expr& g, const Expr& t, const Expr& value, const Expr& x,
                                     Integrator& integrator);

// A rational function of x times powers of rational functions.
struct RootProduct {
  Expr rational;
  Exprs roots;
};
std::optional<RootProduct> as_root_product(const Expr& f, const Expr& x);

struct QuadraticRoot {
  Dense square;
  Expr root;
  Expr variable;
  bool is_principal;  // Whether `root` is sqrt(square), and not only one of the two roots.
};
// The integral of weight/root. Nothing unless the weight is bounded at infinity, with simple poles.
std::optional<Expr> over_quadratic_root(const Scalar& weight, const QuadraticRoot& y, Field& field);
// The integral of weight/sqrt(height - square*u^2) in u, where the height is not negative.
Expr arcsine(const Scalar& weight, const Scalar& square, const Expr& height, const Expr& u);

FamilyMethod by_root_of_line;
FamilyMethod by_roots_of_two_lines;
FamilyMethod by_root_of_binomial;
FamilyMethod by_centred_variable;
FamilyMethod by_root_of_quadratic;
FamilyMethod by_euler_variable;
FamilyMethod by_conjugates;
FamilyMethod by_quotient_with_root;
FamilyMethod by_reciprocal_symmetry;

}  // namespace reckon::fractions
