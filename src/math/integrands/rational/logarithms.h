// The integral of a proper fraction with a squarefree denominator: logarithms and arctangents, in real form.
#pragma once

#include "math/integrands/rational/dense.h"
#include "math/term/scope.h"

namespace reckon::fractions {

struct Setting {
  Field& field;
  Expr variable;  // What is written for the field's variable.
  // Logarithms take bars, and are then real on both sides of a pole. But where a formula will be put for the variable,
  // atanh is half as long.
  bool prefers_logarithms;

  Setting with_variable(Expr other) const { return {field, std::move(other), prefers_logarithms}; }
};

Expr logarithmic_part(const Dense& above, const Dense& below, const Setting& setting);

// `weight` times the integral of 1/(1 + square*u^2) in u, where u is the product of `factors`.
Expr arctangent(const Scalar& weight, const Scalar& square, Exprs factors);

// For a + b*x^n, and for a + b*x^n + c*x^(2*n). Each power x^j above has j + 1 prime to n.
Expr over_binomial(const Dense& above, const Dense& below, const Setting& setting);
Expr over_trinomial(const Dense& above, const Dense& below, const Setting& setting);

// Of an irreducible denominator of any shape.
Expr by_residues(const Dense& above, const Dense& below, const Setting& setting);

Exprs exact_roots(const Dense& p, const Scope& scope);  // Fails with `unable` if they have no closed form.

inline Scalar discriminant(const Dense& quadratic) {
  return quadratic[1] * quadratic[1] - quadratic[0] * quadratic[2] * 4;
}
// Whether it is negative for all positive values of its symbols, as far as the signs of its terms tell.
bool is_plainly_negative(const Scalar& value);

}  // namespace reckon::fractions
