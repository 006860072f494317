// What it means to have solved a problem. A problem is a list of constraints on some unknowns: conditions, with each
// equation written as `gap = 0`. A row is a list with one value for each unknown.
#pragma once

#include "math/term/expr.h"

namespace reckon {

Expr is_real_number(const Expr& value);
Expr is_whole_number(const Expr& value);

// With each row in place of the unknowns, every constraint has a value and holds. No hypothesis on them is used.
Expr are_solutions(const Exprs& rows, const Exprs& unknowns, const Exprs& constraints);

// Wherever the constraints hold, `values` is one of the rows, for some whole numbers in place of the `counts`.
// Each step of its proof leaves statements of this same form, with what it has derived as the first constraint.
Expr forces(const Exprs& constraints, const Exprs& values, const Exprs& rows, const Exprs& counts);

// The constraints have values and hold just where the region does. No hypothesis is used.
Expr describes(const Expr& region, const Exprs& constraints);

// f vanishes at a value of x that has the digits shown, and that meets the conditions. The certificate is the real and
// the imaginary part of a point, and a distance from it within which that zero lies.
Expr has_zero_with_digits(const Expr& f, const Expr& x, const Expr& shown, const Exprs& conditions);

}  // namespace reckon
