// Sums and products, and the solutions of differential equations and recurrences. `kind` is Kind::add or Kind::mul.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// The sum or product of these terms, in this order, is `value`. They are scalars, or else lists of one shape in a sum
// and matrices in a product. The certificate may give another form for each summand of the scalars' total.
Expr has_total(Kind kind, const Exprs& terms, const Expr& value);

// Each scalar in `terms` has a value at every whole k from `first` up, provided that its parts without k have values.
Expr has_values_from(const Exprs& terms, const Expr& k, const Expr& first);

// The bounds are whole, with high >= low - 1, and the sum or product of `term` for k from low to high is `value`.
// The certificate is a formula in k for the total up to k, and then where it starts to hold: at low - 1, or at low.
Expr has_total_over(Kind kind, const Expr& term, const Expr& k, const Expr& low, const Expr& high, const Expr& value);

// Each of the `gaps` is 0, once each row y(x) = formula is put in for y and its derivatives y', y'', ...
// A formula that is differentiated has no kink or step.
Expr is_solved_by(const Exprs& gaps, const Exprs& rows);

// The matrix of the derivatives of `terms` by `constants` has at least this rank, at some values of the `variables`.
// The certificate is three lists: the terms and the constants of a minor that is not 0, and those values.
Expr has_jacobian_rank(const Exprs& terms, const Exprs& constants, long rank, const Exprs& variables);

// What is_solved_by() means by putting the rows in.
Expr with_functions_replaced(const Expr& e, const Exprs& rows);
std::string_view function_of(const Expr& use);  // The name y, of y''(0).
long primes_of(const Expr& use);

}  // namespace reckon
