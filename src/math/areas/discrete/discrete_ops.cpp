#include "math/areas/discrete/ops.h"

namespace reckon {

std::vector<Op> discrete_ops() { return {}; }

}  // namespace reckon
