// One step of Radau IIA collocation in long double. It is stable however stiff the system is.
#pragma once

#include "math/areas/numerical/field.h"

namespace reckon::ode {

constexpr size_t kRadauStages = 7;  // The step has order 13, and its estimate of the error order 8.

// Newton's method goes on far below the errors that are `allowed` at the start, or `tolerance` times the change. Gives
// nothing if it does not converge. The switches of the field stay as they are held.
std::optional<Step> step_by_radau(Field& field, const Footing& from, Real h, const Vector& allowed, Real tolerance);

}  // namespace reckon::ode
