// Algebraic functions of circular and hyperbolic functions.
#pragma once

#include "math/integrands/common/integrator.h"

namespace reckon {

FamilyMethod by_wave_family;

}  // namespace reckon
