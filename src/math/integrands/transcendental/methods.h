// Integrands with exponentials, logarithms, inverse and special functions, or with x beside a wave.
#pragma once

#include "math/integrands/common/integrator.h"

namespace reckon {

FamilyMethod by_transcendental_family;

}  // namespace reckon
