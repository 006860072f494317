// coeff: of a sum of powers as it stands, and of anything else in its series at 0.
#pragma once

#include "math/areas/algebra/polynomials.h"
#include "math/areas/sequences/term_formula.h"

namespace reckon {

std::optional<Candidate> coefficient_of_powers(const Coefficient& q);
std::optional<Candidate> coefficient_in_rationals(const Coefficient& q);
std::optional<Candidate> coefficient_by_series_op(const Coefficient& q);
std::optional<Candidate> coefficient_by_formula(const Coefficient& q);

std::optional<Statement> is_coefficient_of_series(const Coefficient& q, const Candidate& answer);
Check test_coefficient(const Coefficient& q, const Candidate& answer);

// That a symbol is whole goes without saying. That n/2 is does not.
void need_whole(const Expr& e, Exprs& stated, Exprs& tacit);

// The value, at an index that is whole and at least `first`, with those conditions and the formula's own.
Candidate at_whole_index(const Expr& value, const TermFormula& terms, const Expr& index, long first,
                         const Expr& question, const Scope& scope);

}  // namespace reckon
