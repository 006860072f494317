// Systems of equations, each given as an expression that must vanish.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct SystemSolutions {
  std::vector<Substitution> solutions;  // An unknown that is left out is free. Some may be spurious.
  bool complete = true;
  Exprs divisors = {};                      // Taken to be nonzero.
  Exprs conditions = {};                    // Whatever else is taken to hold of the parameters.
  std::map<Substitution, Expr> needs = {};  // What the steps to a solution ask of its symbols.
  bool are_real = false;                    // Wherever their needs hold.
  bool on_ranges = false;                   // There may be intervals of solutions besides.

  void add(const Substitution& solution, const Expr& need);
};

// Complex solutions where it is polynomial in the unknowns, else real ones. Each meets the equations wherever its needs
// hold and they have values.
SystemSolutions solve_system(const Exprs& equations, const Exprs& unknowns, const Scope& scope, bool only_real = false);

// Congruences in one unknown, if it stands only inside mod(polynomial, number). Families get the parameter n1.
std::optional<SystemSolutions> solve_congruences(const Exprs& equations, const Expr& x);

// Whole-number solutions, within the bounds that the conditions state. Linear families get parameters n1, n2, ...
SystemSolutions solve_in_integers(const Exprs& equations, const Exprs& unknowns, const Exprs& conditions,
                                  const Scope& scope);

// A reduced basis, by Giac. The order is "lex", "grlex" or "grevlex".
Exprs groebner_basis(const Exprs& polynomials, const Exprs& variables, std::string_view order);

}  // namespace reckon
