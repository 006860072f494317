// Looks for the steps of the kernel's rule `polynomial signs`.
#pragma once

#include "math/kernel/sign_problem.h"

namespace reckon {

// Each rations its own effort.
std::optional<Exprs> steps_by_few_cones(SignProblem problem);
std::optional<Exprs> steps_by_all_means(SignProblem problem);

}  // namespace reckon
