// Where a search by subdivision cuts its boxes. A side that spans many powers of 2 is halved in its exponents, so a few
// cuts reach any scale, towards 0 and towards infinity.
#pragma once

#include "math/kernel/boxes.h"

namespace reckon {

// A short rational well inside. Nothing once the side is too narrow, or too far out, to be cut again.
std::optional<Rational> middle_of(const BoxSide& side);
Rational rational_near(const BoxEnd& end);  // Of a finite one.
Rational simplest_rational(const Rational& low, const Rational& high);

struct BoxCut {
  Expr x;
  Expr place;
};
// Each of the symbols has its turn as the level rises.
std::optional<BoxCut> cut_of(const BoxedGoal& boxed, const ExactBox& box, const Exprs& symbols, size_t level);

Substitution centre_of(const BoxedGoal& boxed, const ExactBox& box);  // It is whole where its symbol is.
// Points in the box or next to it that have short formulas, such as 2/3, pi/4 or e. Sides often touch at one.
std::vector<Substitution> short_points(const ExactBox& box, const Exprs& symbols);
ExactBox box_at(const Substitution& point);

// Those of the statement, and those that a hypothesis ties to them if there is room. None if there are too many.
Exprs symbols_to_cut(const BoxedGoal& boxed, const Goal& goal);

bool is_plain_ordering(const Expr& e);
Expr margin_of(const Expr& relation);  // What an ordering says is positive, or not negative.

}  // namespace reckon
