#include "math/areas/numerical/ops.h"

namespace reckon {

std::vector<Op> numerical_solution_ops() { return {}; }

}  // namespace reckon
