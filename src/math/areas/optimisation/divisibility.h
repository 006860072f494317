// Equations that have rational solutions and no whole ones, which cuts on single columns may never show.
#pragma once

#include "math/kernel/linear_system.h"

namespace reckon {

// A whole combination of the whole columns, to which the equations give a value that is not whole. By Hermite's normal
// form there is one just if they have no whole solution. It is not sought in a large system.
std::optional<LinearForm> indivisible_form(const LinearSystem& system);

}  // namespace reckon
