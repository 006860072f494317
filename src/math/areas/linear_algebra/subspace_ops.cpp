#include "math/areas/linear_algebra/ops.h"

namespace reckon {

std::vector<Op> subspace_ops() { return {}; }

}  // namespace reckon
