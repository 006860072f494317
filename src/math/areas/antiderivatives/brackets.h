// What stands inside and outside the brackets of an antiderivative. No value changes, and neither does a part that the
// integrand has.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// So that 1/(n/2 + 1) is 2/(n + 2), and (x/2 - 1/2)*cos(x) is (x - 1)*cos(x)/2.
Expr with_whole_brackets(const Expr& e, const Expr& integrand, const Expr& x);
// So that -x^3*(-a - 1) is x^3*(a + 1).
Expr without_negative_brackets(const Expr& e, const Expr& integrand);
// Takes out the factor that saves most, and so on inside and outside its bracket.
Expr with_shared_factors_outside(const Expr& sum, const Expr& x);

}  // namespace reckon
