// An extreme of the real part of a range answers another question than the one that was asked.
#pragma once

#include "math/areas/extrema/extremum.h"

namespace reckon {

// Fails as bad_input at a place of the range where the function is seen not to be real. With no range it does so only
// where real roots would make it real, since x^(1/3) then has two readings.
void require_real_on_range(const Extremum& q);

}  // namespace reckon
