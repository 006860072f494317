// Rational integrands, and algebraic ones that a change of variable makes rational.
#pragma once

#include "math/integrands/common/integrator.h"

namespace reckon {

FamilyMethod by_rational_function;
FamilyMethod by_rationalising;

}  // namespace reckon
