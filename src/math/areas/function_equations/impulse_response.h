// Linear differential equations that are forced by dirac. Starting values at an impulse hold just before it.
#pragma once

#include "math/areas/function_equations/problem.h"

namespace reckon {

// dsolve, with a method and a test that take the place of its others where the equations hold dirac.
Declaration<DifferentialEquation> with_impulses_as_forcing(Declaration<DifferentialEquation> op);

}  // namespace reckon
