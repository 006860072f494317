// Without `at`, ndsolve gives its own call, which a picture solves over the range that it shows.
#pragma once

#include "math/areas/numerical/first_order_system.h"

namespace reckon::ode {

Expr deferred_solution(const Expr& equations, const Exprs& functions);
FirstOrderSystem system_of(const Expr& deferred);

}  // namespace reckon::ode
