// Systems of equations, each given as an expression that must vanish.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct SystemSolutions {
  std::vector<Substitution> solutions;  // An unknown that is left out is free. Some may be spurious.
  bool complete = true;
  Exprs divisors = {};  // Taken to be nonzero.
};

// Complex solutions where it is polynomial in the unknowns, else real ones.
SystemSolutions solve_system(const Exprs& equations, const Exprs& unknowns, const Scope& scope);

// Narrows each solution that is not real to the values of its free unknowns that make it so. Those that are real for
// a whole region of their symbols stay as they are.
SystemSolutions real_members(const SystemSolutions& found, const Exprs& unknowns, const Scope& scope);

// Congruences in one unknown, if it stands only inside mod(polynomial, number). Families get the parameter n1.
std::optional<SystemSolutions> solve_congruences(const Exprs& equations, const Expr& x);

// Whole-number solutions, within the bounds that the conditions state. Linear families get parameters n1, n2, ...
SystemSolutions solve_in_integers(const Exprs& equations, const Exprs& unknowns, const Exprs& conditions,
                                  const Scope& scope);

// A reduced basis, by Giac. The order is "lex", "grlex" or "grevlex".
Exprs groebner_basis(const Exprs& polynomials, const Exprs& variables, std::string_view order);

}  // namespace reckon
