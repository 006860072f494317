// Integrands that lead to the three elliptic integrals.
#pragma once

#include "math/integrands/common/integrator.h"

namespace reckon {

FamilyMethod by_elliptic_reduction;
FamilyMethod by_elliptic_waves;

}  // namespace reckon
