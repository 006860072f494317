// Definite integrals as decimals, and quadrature as the second route to an exact value.
#pragma once

#include "math/areas/integrals/definite.h"
#include "math/language/op.h"

namespace reckon {

// These fail as `unable` if the integral has parameters, or if its range cannot be accounted for.
std::optional<Candidate> by_quadrature(const Integral& integral, const Scope& scope);
std::optional<Candidate> by_quadrature_with_conjecture(const Integral& integral, const Scope& scope);
// The test of such a decimal.
Check check_on_other_nodes(const Integral& integral, const Expr& value, const Scope& scope);

// For an integral with no parameters and a finite value. Nothing if quadrature has no value to compare it with.
std::optional<Check> check_by_quadrature(const Integral& integral, const Expr& value, const Scope& scope);

}  // namespace reckon
