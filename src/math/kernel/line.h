// The rule "line" decides a condition on one real symbol x: any and/or of relations between terms that are built from
// x and rational numbers by + - * /, square roots and abs, or between x and any real constant. Its truth changes only
// at finitely many landmarks, so it is enough to look at each of them and at one point between each two.
//
// The certificate is x and then rising rationals that set the landmarks apart. methods/line_proof.h finds them.
// A relation of another kind, or one with a square root of a negative number, is taken as false in the statement and as
// true in a hypothesis. One that divides by 0 is the other way round, since a Theorem says nothing there.
#pragma once

#include "math/kernel/rule.h"

namespace reckon {

// Each is a real constant, or a polynomial in x with rational coefficients that stands for its real roots.
Exprs landmarks_of(const Goal& goal, const Expr& x);

}  // namespace reckon
