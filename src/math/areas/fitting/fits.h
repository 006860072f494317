// The methods and the checks of fit and polyfit. A candidate's witnesses are the values of the parameters, or if it has
// no value, a combination of the model's terms that is 0 at each point.
#pragma once

#include "math/areas/fitting/problem.h"

namespace reckon::fitting {

Candidate find_curve(const CurveFit& q);
Candidate find_polynomial(const PolynomialFit& q);

// The problem, and the values that the candidate gives to its parameters: none if it has the wrong shape.
struct Proposal {
  Problem problem;
  Exprs values;
  bool has_value;
};
Proposal proposal_of(const CurveFit& q, const Candidate& answer);
Proposal proposal_of(const PolynomialFit& q, const Candidate& answer);

std::optional<Statement> statement_of_fit(const Proposal& proposal);
Check test_fit(const Proposal& proposal, const Scope& scope);

Expr polynomial_at(const Exprs& coefficients, const Expr& place);  // Lowest first.
// A polynomial gets no `approx`, so fractions in it are given in decimals too, unless decimal data will have it
// rounded.
void note_decimals(const Expr& polynomial, const Expr& data, long digits, Remarks& remarks);

}  // namespace reckon::fitting
