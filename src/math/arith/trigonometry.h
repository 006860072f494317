// Rewrites of the circular and hyperbolic functions. Each holds wherever its input is defined.
#pragma once

#include "math/term/walk.h"

namespace reckon {

constexpr Heads kCircular = "sin cos tan cot sec csc";
constexpr Heads kHyperbolic = "sinh cosh tanh coth sech csch";

Expr in_sines_and_cosines(const Expr& e);  // Hyperbolic ones too.
Expr in_exponentials(const Expr& e, const Heads& names);
Expr expand_angles(const Expr& e);  // Sums and whole multiples of angles; gives sines and cosines.
// Replaces squares of one function ("sin" or "cos", with their hyperbolic kin) by the other, and cancels.
Expr without_squares_of(const Expr& e, std::string_view name);
Expr products_to_sums(const Expr& e);
Expr with_tangents(const Expr& e);  // Quotients of sines and cosines become tan, cot, sec and csc.
Expr real_form(const Expr& e);      // For a real value that is written with i.

// An expression in which x appears in circular functions only through whole multiples of one angle.
struct OneAngle {
  Expr angle;  // Linear in x.
  Expr sine;   // The symbols that stand for its sine and cosine.
  Expr cosine;
  Expr form;
};
std::optional<OneAngle> in_one_angle(const Expr& e, const Expr& x);

}  // namespace reckon
