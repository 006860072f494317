#include "math/areas/distributions/ops.h"

namespace reckon {

std::vector<Op> random_variable_ops() { return {}; }

}  // namespace reckon
