// Formulas for functions where they have no Taylor series, in terms that do have models. A rest is a term with a factor
// that is only known to be bounded.
#pragma once

#include "math/term/ball.h"

namespace reckon {

// These stand for any function of size at most 1, and for another one wherever they appear.
const Expr& bounded_real();
const Expr& bounded_complex();

std::optional<Expr> basic_form(const Expr& call);  // One that holds everywhere.

constexpr long kLeastFarSize = 3;
// For a last argument of at least that size, which is a positive multiple of a number in `direction`. The other
// arguments are constants. A series has about `length` terms.
std::optional<Expr> far_form(const Expr& call, const Ball& direction, long length);

// For a last argument within 1/2 of `point`. `side` is the sign of their difference, or 0 if it has none.
std::optional<Expr> singular_form(const Expr& call, const Expr& point, int side, long length);

}  // namespace reckon
