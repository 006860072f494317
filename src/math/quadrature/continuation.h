// Quadrature bounds its error off the real line. These give forms of a function that agree with it on that line, and
// continue from there. In each, x is a real symbol and the only one.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// It is holomorphic around the point even if that is on a branch cut.
Expr off_branch_cuts(const Expr& f, const Expr& x, const Expr& point);

// For a call of an elliptic integral or of polylog, whose last argument is above 1.
std::optional<Expr> form_above_one(const Expr& call);

// It has no re, im, conj or abs of a complex function whose conjugate has a formula.
Expr without_complex_parts(const Expr& f);

// True only if f is real wherever it has a value above `low`, which may be -inf.
bool is_real_above(const Expr& f, const Expr& x, const Expr& low);

}  // namespace reckon
