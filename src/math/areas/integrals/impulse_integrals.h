// integrate, where the integrand holds dirac. An impulse at an end of the range counts half, since heaviside(0) is 1/2.
#pragma once

#include "math/areas/integrals/impulses.h"
#include "math/areas/integrals/integration.h"

namespace reckon {

std::optional<Candidate> by_sifting(const Integration& q);
Check test_with_impulses(const Integration& q, const Candidate& answer);

}  // namespace reckon
