// The search for a first integral of m + n*y' = 0: a formula in x and y that is constant along each solution.
#pragma once

#include <set>

#include "math/areas/first_order/slope_field.h"

namespace reckon::first_order {

class FieldSearch {
 public:
  FieldSearch(const Scope& scope, const Substitution& start) : scope(scope), start(start) {}

  const Scope& scope;
  const Substitution& start;

  // Inside a method, only the quick methods are tried.
  std::optional<Expr> first_integral(const SlopeField& field);

  // These fail as `unable` if there is none in reach. A constant absorbs the sign in a logarithm, so it has no bars.
  Expr integral(const Expr& f, const Expr& x);
  Expr exp_of_integral(const Expr& f, const Expr& x);
  bool has_missed_integral() const { return !missed_.empty(); }
  // Each route to a first integral tends to end at the same integral, so a few misses end the search.
  bool has_given_up() const;

 private:
  std::optional<Expr> antiderivative(const Expr& f, const Expr& x) const;

  bool is_classical_ = false;  // Of the method at work, whose integrals then get more effort.
  int depth_ = 0;
  std::set<Expr> missed_;
};

using FieldMethod = std::optional<Expr>(const SlopeField& field, FieldSearch& search);
FieldMethod by_bernoulli;
FieldMethod by_separation;
FieldMethod by_exactness;
FieldMethod by_factor_of_one_argument;
FieldMethod by_factor_of_visible_parts;
FieldMethod by_factor_of_invariant_curves;
FieldMethod by_polynomial_factor;
FieldMethod by_affine_symmetry;
FieldMethod by_patterned_symmetry;
FieldMethod by_constant_invariant;
FieldMethod by_abel_to_riccati;
FieldMethod by_riccati;
FieldMethod by_new_unknown;

// The function whose partial derivatives are m and n times the factor.
Expr potential(const SlopeField& field, const Expr& factor, FieldSearch& search);
// For a flow with the velocity (xi, eta) that takes solutions to solutions.
std::optional<Expr> with_symmetry(const SlopeField& field, const Expr& xi, const Expr& eta, FieldSearch& search);

// Solutions that are a constant times a function which the equation suggests, if its slope is a polynomial in y.
Exprs simple_solutions(const SlopeField& field);
// The factors of a polynomial that each invariant curve of this degree divides, if they are invariant themselves.
Exprs invariant_curves(const SlopeField& field, long degree);

}  // namespace reckon::first_order
