// Integrands with unknown functions of the variable. Only a total derivative has a closed form.
#pragma once

#include "math/areas/integrals/integration.h"

namespace reckon {

bool has_unknown_functions(const Integration& q);

// The witness is the antiderivative.
std::optional<Candidate> by_total_derivative(const Integration& q);
std::optional<Statement> is_integral_of_unknowns(const Integration& q, const Candidate& answer);

}  // namespace reckon
