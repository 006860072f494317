// Formulas of logic, in which each part is true or false at every point, so that negation is exact. They are made from
// true, false and the two functions below by `and`, `or`, `not` and for_all(). A bound symbol ranges over what its
// facts allow.
#pragma once

#include "math/arith/quantifiers.h"
#include "math/arith/z3.h"
#include "math/kernel/rule.h"

namespace reckon {

Expr is_so(const Expr& relation);  // Each of its terms has a value, and it holds. An ordering needs real sides.
Expr same_truth(const Expr& a, const Expr& b);

// The formula is true, whichever of its relations and quantified parts are.
Expr is_tautology(const Expr& formula);
// Truth values for those parts that make it false. A part that is left out may have either.
std::optional<Substitution> falsifying_values(const Expr& formula);

// The formula is true for all values of its free symbols. The certificate is the steps that Z3 may take.
Expr is_valid(const Expr& formula);

struct PolynomialFormula {
  Expr formula;
  Z3Procedure procedure;
};
// Its negation, as polynomial conditions that the same values meet. Nothing is left out, since that would strengthen a
// part under a negation. Fails with `unable` outside real arithmetic and linear whole arithmetic.
PolynomialFormula exact_negation(const Expr& formula);

std::vector<Rule> formula_rules();  // They are among logic_rules().

}  // namespace reckon
