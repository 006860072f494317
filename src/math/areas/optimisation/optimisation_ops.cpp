#include "math/areas/optimisation/ops.h"

namespace reckon {

std::vector<Op> optimisation_ops() { return {}; }

}  // namespace reckon
