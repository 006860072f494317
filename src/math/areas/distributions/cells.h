// Describes a region by nested ranges, as Fourier and Motzkin eliminate: the inequalities on one variable are solved
// for it, and each choice of the tightest bounds leaves inequalities on the others.
#pragma once

#include "math/areas/distributions/pieces.h"

namespace reckon::chance {

// Within the support, and not empty. For a discrete variable the ends are whole, and included.
struct Span {
  const Variable* variable;
  Expr low;
  Expr high;
};

struct Cell {
  std::vector<Span> spans;  // Innermost first. The ends of each may hold the variables after it.
  Region rest;              // On the parameters alone.
};

// They do not overlap, and make up the piece's region but for a set of probability 0. The order of the variables is
// chosen to make the piece's integrals easy. Fails with `unable` if an inequality cannot be solved.
std::vector<Cell> cells_of(const Piece& piece);

}  // namespace reckon::chance
