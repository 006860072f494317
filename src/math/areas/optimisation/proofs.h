// The search for proofs of kernel/optima.h's statements.
//
// A multiplier is a list of a weight and a constraint. At an optimum where the constraints are regular, the gradient of
// the cost is the weighted sum of those of the tight constraints' margins.
#pragma once

#include "math/areas/optimisation/problem.h"
#include "math/arith/matrix.h"
#include "math/evidence/tactics.h"

namespace reckon {

std::optional<Proof> proof_of_least_value(const CostProblem& p, const Placed& best, const Tactic& for_bound);
// The answer that the cost's limit on this way is its infimum. The way is made of ratios of polynomials in t.
Candidate along_ratios(const CostProblem& p, const Expr& t, const Exprs& way, std::vector<Proof> bound);

// The symmetric M for which the term is v*M*v, where v is the variables and then 1. Nothing unless it is quadratic.
std::optional<Matrix> quadratic_matrix(const Expr& e, const Exprs& variables);
// Pairs of a weight and `s^2 >= 0`, which add up to the form but for a constant. Nothing if it is seen not to be
// convex.
std::optional<Exprs> completed_squares(Matrix form, const Exprs& variables, const Scope& scope);

std::optional<Exprs> multipliers_at(const CostProblem& p, const Exprs& place);  // Exact ones.
// The Lagrangian is a convex quadratic.
std::optional<Proof> bound_by_squares(const CostProblem& p, const Exprs& multipliers, const Goal& bound);
// It is a sum of functions of one variable, each of which is least at the place.
std::optional<Proof> bound_by_separation(const CostProblem& p, const Exprs& multipliers, const Exprs& place,
                                         const Goal& bound);
// The cost is linear but for logarithms, or is a product of powers. Each logarithm keeps below its tangent.
std::optional<Proof> bound_by_logarithms(const CostProblem& p, const Exprs& place, const Goal& bound);
std::optional<Proof> by_any_search(const Goal& goal);

}  // namespace reckon
