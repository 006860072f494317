// The counting functions, which the kernel works out from their definitions while that is quick.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// The function has this value at n, or at n and k. It is one of factorial, double_factorial, binomial, catalan,
// fibonacci, harmonic, stirling1, stirling2, bell, bernoulli, partitions, derangements, nPr and prime_count, as the ops
// define them.
Expr has_count(std::string_view function, const Expr& value, const Integer& n, const Integer& k = 0);

// They are the digits of n >= 0, most significant first, with no 0 before another.
Expr has_digits(const Integer& n, const Integer& base, const Expr& digits);

}  // namespace reckon
