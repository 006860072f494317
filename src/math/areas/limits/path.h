// Values of a function on the way to a point. They can agree with a limit, but neither derive nor refute one.
#pragma once

#include "math/asymptotics/approach.h"
#include "math/evidence/check.h"

namespace reckon {

// `tested` or `unchecked`. The function holds no symbol but the variable.
Check values_lead_to(const Expr& f, const Approach& approach, const Expr& limit);

}  // namespace reckon
