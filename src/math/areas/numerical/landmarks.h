// The places that no step may pass over, since a narrow pulse there could be missed by every method alike.
#pragma once

#include "math/areas/numerical/first_order_system.h"

namespace reckon::ode {

// Rising. They are the impulses, and the zeros and turns of each term in t alone that is the argument of a function
// with a peak, a pole or a step. Between two of them, each such argument is monotonic. With `with_jumps`, also the
// places where a formula in t alone changes, which an integrator finds for itself.
Vector landmarks_between(const FirstOrderSystem& system, Real low, Real high, bool with_jumps);

// The terms in the states at whose zeros a formula such as exp(-1000*(y - 5)^2) has its peak.
Exprs centres_of_peaks(const FirstOrderSystem& system);

}  // namespace reckon::ode
