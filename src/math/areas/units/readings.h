// What a conversion asks, where dimensions alone do not say: temperatures and their differences, cycles and radians.
#pragma once

#include "math/areas/units/conversion.h"
#include "math/areas/units/measures.h"

namespace reckon {

// The number that is sought makes `quantity` equal to origin + number*step.
struct Reading {
  Measures measures;
  Expr quantity;
  Expr unit;  // As it is to be shown.
  Expr step;
  Expr origin = 0;
};

// Fails with bad_input for a name that is no unit, for dimensions that differ, and where two readings are likely.
Reading read_conversion(const Conversion& q, const Expr& quantity, Remarks& remarks);

}  // namespace reckon
