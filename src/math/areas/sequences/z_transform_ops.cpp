#include "math/areas/sequences/ops.h"

namespace reckon {

std::vector<Op> z_transform_ops() { return {}; }

}  // namespace reckon
