// A rewrite of a special function may fail on a thin set, as a recurrence does where it divides by 0. An identity that
// holds off such a set holds on it too, if its value there is the limit of the values nearby. A symbol *moves* unless
// it is whole, and "rarely" means only on a thin set of the moving symbols, whatever the others are.
#pragma once

#include "math/term/walk.h"

namespace reckon {

bool is_rarely_zero(const Expr& u);
bool is_rarely_whole(const Expr& u);
bool is_rarely_pole(const Expr& u);  // Of gamma.
bool gammas_rarely_have_poles(const Expr& e);

// Wherever it has a value, that is a limit of its values off any thin set.
bool is_limit_of_neighbours(const Expr& e);

// The generators of a term are the parts that it is a ratio of polynomials in. Only these are rewritten, so no function
// that may jump is ever applied to what was changed.
Exprs generators_among(const Expr& e, const Heads& heads);
Expr rewrite_generators(const Expr& e, const std::function<Expr(const Expr&)>& change);

// slope*direction + offset. Terms that differ only in their slopes and offsets share a direction, and a number has the
// slope 0.
struct RationalLine {
  Rational slope;
  Expr direction;
  Rational offset;
};
RationalLine as_rational_line(const Expr& u);

}  // namespace reckon
