// Tests an answer of `solve` that the kernel has not proved.
#pragma once

#include "math/areas/solving/problem.h"

namespace reckon {

Check test_solutions(const Solve& q, const Candidate& answer);

}  // namespace reckon
