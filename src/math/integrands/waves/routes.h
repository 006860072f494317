// The ways to integrate a piece.
#pragma once

#include "math/integrands/waves/poles.h"

namespace reckon::wave_family {

// Whether each base of the denominator is linear, or else w^2 where that is allowed.
bool has_linear_poles(const PowerProduct& f, const Piece& piece, bool allows_square);
// y times the algebraic part, in its shortest spelling. `y` may hold t, s and c.
Expr algebraic_part(const Reduction& reduction, const Expr& y, const Piece& piece);

// For no root, and linear poles besides w^2.
Expr integral_of_rational_piece(const Piece& piece);

// The bases whose exponent in `roots` is not whole.
Exprs branching_bases(const Piece& piece);
// For square roots of one or two linear bases. With two, the poles must be linear too.
std::optional<Expr> integral_of_square_roots(const Piece& piece);

// Asks the other families for the integral by t.
std::optional<Expr> integral_by_substitution(const Piece& piece);

}  // namespace reckon::wave_family
