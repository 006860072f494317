// Where the steps stall, t has too few digits to tell a pole from a sudden rise that levels off, as an ignition does.
#pragma once

#include "math/areas/numerical/field.h"

namespace reckon::ode {

// Whether the state, which has grown up to the stall at t, goes on without bound. `way` has the sign of the steps.
bool grows_without_bound(Field& field, Real t, const Vector& y, size_t state, Real way);

}  // namespace reckon::ode
