// Brings sums of residues into the form that a table would show.
#pragma once

#include "math/areas/mellin/pairs.h"

namespace reckon {

Expr in_familiar_functions(const Expr& e, const SignOf& sign);  // Each hyper that is akin to one gives way to it.
Expr with_gauss_sums(const Expr& e);  // The sums at 1, continued to the parameters for which they diverge.
Expr in_plain_form(const Expr& e);    // With few gammas, few orders of Bessel's functions and no fraction in a root.

}  // namespace reckon
