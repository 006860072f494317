#include "math/areas/fitting/ops.h"

namespace reckon {

std::vector<Op> fitting_ops() { return {}; }

}  // namespace reckon
