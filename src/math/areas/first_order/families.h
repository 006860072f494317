// From a first integral as a method leaves it to the forms in which it is shown.
#pragma once

#include "math/areas/first_order/search.h"

namespace reckon::first_order {

// Another first integral, with real logarithms, no constant term and no common factor.
Expr in_plain_form(const Expr& first_integral, const Expr& x, const Expr& y);
SolutionFamily family_of(const Expr& first_integral, const Expr& x, const Expr& y, const Expr& constant,
                         const Scope& scope);

// For an irreducible equation that is not linear in y'.
void add_solutions_of_higher_degree(const SlopeEquation& equation, FieldSearch& search, FirstOrderSolutions& found);

}  // namespace reckon::first_order
