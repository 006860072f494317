// Models that are linear in their parameters, which the normal equations fit.
#pragma once

#include <variant>
#include "math/areas/fitting/solution.h"
#include "math/areas/linear_algebra/matrix_claims.h"

namespace reckon::fitting {

// The model's terms at the data, with a row for each parameter, and what their combination should be near.
struct Design {
  Matrix terms;
  Exprs targets;
};

// Nothing if the exact fit would be too long to be of use: a term is not rational, or the data are very many.
std::optional<Design> exact_design(const Problem& problem);

// Gives the solution, or else a combination of the terms that is 0 at each point.
std::variant<Solution, Exprs> solve_exactly(const Design& design, const Scope& scope);
// A solution of equations with a square matrix that has an inverse.
Exprs solve_square(const Matrix& a, const Exprs& b, const Scope& scope);

MaybeClaims claims_of_values(const Design& design, const Exprs& values);
MaybeClaims claims_of_dependence(const Problem& problem, const Exprs& combination);
Statement statement_of_decimals(const Problem& problem, const Exprs& values);

}  // namespace reckon::fitting
