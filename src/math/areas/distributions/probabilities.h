// pdf, cdf and quantile. That parameters with symbols are in range is a tacit condition of each answer.
#pragma once

#include "math/areas/distributions/distribution.h"
#include "math/language/op.h"

namespace reckon {

// Each takes a point x, or a list of them. For a quantile, x is the probability.
Candidate find_density(const Distribution& d, const Expr& x, const Scope& scope);
Check test_density(const Distribution& d, const Expr& x, const Candidate& answer, const Scope& scope);

Candidate find_probability(const Distribution& d, const Expr& x, const Scope& scope);
Check test_probability(const Distribution& d, const Expr& x, const Candidate& answer, const Scope& scope);

Candidate find_quantile(const Distribution& d, const Expr& x, const Scope& scope);
std::optional<Statement> inverts_distribution_function(const Distribution& d, const Expr& x, const Candidate& answer);
Check test_quantile(const Distribution& d, const Expr& x, const Candidate& answer, const Scope& scope);

// The real points of x, which is one or a list. Fails with bad_input for anything else.
Exprs points_in(const Expr& x);
void require_probability(const Expr& p);  // Fails with bad_input if it is known to be outside [0, 1].
// The value at each point, in the shape of x.
Candidate at_each_point(const Distribution& d, const Expr& x, const std::function<Expr(const Expr&)>& value_at);

// At a point of the support, which for a discrete distribution is whole. They are exact unless that would be
// unreadable. A decimal near 1 is given as 1 less its upper tail, so that taking it from 1 leaves all of those digits.
Expr density_in_support(const Distribution& d, const Expr& x, long digits);
Expr probability_up_to(const Distribution& d, const Expr& x, long digits);

bool is_too_long_for_exact(const Expr& raw_formula);  // Of numbers.
bool is_unreadable(const Expr& value);                // It is a constant that is better given as a decimal.
Expr exact_cumulative(const Distribution& d, const Expr& x);

// The scope of an answer's conditions and the symbols of `all`, which are whole where those conditions say so.
std::pair<Scope, Exprs> sampled_parameters(const Expr& all, const Candidate& answer, const Scope& scope);
Check needing(Check check, const Exprs& requirements, const Candidate& answer);  // Those that the answer lacks.

}  // namespace reckon
