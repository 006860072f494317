// Cuts a range at the places where an integrand may change form. No enclosure depends on all of them being found.
#pragma once

#include "math/term/walk.h"

namespace reckon {

struct RangePiece {
  Expr f;  // With the formula that a kink or a jump has on this piece, where all its places are known.
  Expr low;
  Expr high;
};

// The range rises. It is also cut at those of `places` that are inside it, and no piece has two infinite ends.
std::vector<RangePiece> pieces_of_range(const Expr& f, const Expr& x, const Expr& low, const Expr& high, Exprs places);

int order_of_places(const Expr& a, const Expr& b);  // The sign of a - b. Fails as `unable` if that is not known.

}  // namespace reckon
