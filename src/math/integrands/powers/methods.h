// Products of powers of polynomials, with any constant exponents.
#pragma once

#include "math/integrands/common/integrator.h"

namespace reckon {

FamilyMethod by_simpler_variable;
FamilyMethod by_lowering_powers;
FamilyMethod by_gauss_or_appell;

}  // namespace reckon
