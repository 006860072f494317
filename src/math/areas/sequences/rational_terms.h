// The coefficients of a ratio of polynomials.
#pragma once

#include "math/areas/sequences/term_formula.h"

namespace reckon {

// x^shift*above/below, in lowest terms. The coefficients are lowest first, and neither list starts with 0.
struct SeriesRatio {
  SeriesRatio(const Expr& f, const Expr& x);

  long shift = 0;
  Exprs above;
  Exprs below;

  long order() const { return std::ssize(below) - 1; }
  long first_recurrent() const { return shift + std::ssize(above) - order(); }  // From it on, a sum of powers holds.
  Exprs leading_terms(long count) const;                                        // From the index `shift` on.
};

TermFormula rational_terms(const Expr& f, const Expr& x, const Expr& n, const Scope& scope);
// The sum of powers alone, in n and with no delay.
Expr sum_over_poles(const Expr& f, const Expr& x, const Expr& n, const Scope& scope);

}  // namespace reckon
