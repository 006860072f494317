// Where the integrators set out from initial values, once it is seen that these fix one solution.
#pragma once

#include "math/areas/numerical/field.h"

namespace reckon::ode {

struct Departure {
  Real t;
  Vector y;
  Vector doubts;  // How far each state may be from y.
  Real first_step;
  bool is_singular = false;  // The equations have no value at the start, so t is just beside it.
};

// `way` is the signed length of the range. Fails as `unable` if the solution may not be unique, or may not exist.
Departure departure_of(Field& field, Real way);

}  // namespace reckon::ode
