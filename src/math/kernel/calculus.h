// Derivatives and integrals. The formulas of term/derivative.cpp are trusted, for smooth terms alone.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// No part that holds x has a kink or a step, but for log(abs(u)) of a real u. An unknown function counts as smooth.
bool is_smooth_in(const Expr& e, const Expr& x);

// A list of e and of the reciprocals of what its logarithms and their kin need to be other than 0. For
// divides_safely(), which then sees that Ei(a*x) has no value at a = 0.
Expr with_hidden_divisors(const Expr& e, const Expr& x);

// The derivative of `term` by x is `slope`, wherever the term has one: so not where it jumps across a branch cut.
// It needs no certificate, and leaves one equation. It is proved of smooth scalars alone.
Expr has_derivative(const Expr& term, const Expr& x, const Expr& slope);

// The term has a value at some point that the hypotheses allow, so that what is proved of it is not empty.
// The certificate is such a point: a number for each of its symbols, in the order of symbols_of().
Expr has_some_value(const Expr& term);

// The integral of f over x from `low` to `high`, which are free of x, exists and is `value`.
// The certificate is F, or F1, c1, F2, ..., Fn: antiderivatives, with the places at which each gives way to the next.
// If f and F are entire, the ends and the parameters may be symbols. The first goal is then that F has some value.
Expr has_integral(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Expr& value);

// That integral, over a finite real range and with no parameters, has the digits of the decimal `shown`.
Expr integral_rounds_to(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Expr& shown);

}  // namespace reckon
