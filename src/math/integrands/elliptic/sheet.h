// A differential that is a rational function of one variable, times square roots of others.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// No branch is ever chosen: all that is known of a root is its square.
struct SquareRoot {
  Expr value;                   // As it is to be printed.
  Expr square;                  // In the sheet's variable.
  bool is_always_real = false;  // As x is for the variable x^2, or the sine for the cosine.
};

// An amplitude that is at hand without an inverse function, such as x/2 for the variable cos(x).
struct Amplitude {
  Expr angle;
  Expr sine_square;       // In the sheet's variable.
  Expr pace;              // The derivative of the variable by the angle, as it is to be printed.
  std::optional<Expr> m;  // Given if the sine's square is of the second degree, and so serves just one curve.
};

struct RootSheet {
  Expr t;
  Expr place;  // What t stands for.
  Expr rational;
  std::vector<SquareRoot> roots;  // The differential is their product, times rational*dt.
  std::vector<Amplitude> amplitudes;
  Substitution short_forms;  // For the argument of an arcsine.
  Exprs nonnegative;         // Linear in t, and so for all x.
};

// The sheet of a product in x, or in any variables: its roots are those that hold one. Gives nothing if it has no root,
// or a part that is not rational in the variables.
std::optional<RootSheet> sheet_of(const Expr& product, const Exprs& variables);

// A rational function of z as even + z*odd, where z^2 is `square`.
std::pair<Expr, Expr> even_and_odd(const Expr& e, const Expr& z, const Expr& square);

// The same differential in a new variable u, of which t is the function `old`.
RootSheet in_variable(const RootSheet& sheet, const Expr& u, const Expr& old, const Expr& place);

// For roots whose squares are even: the two sheets in t^2, for the even and the odd part.
std::vector<RootSheet> in_square_of_variable(const RootSheet& sheet);

}  // namespace reckon
