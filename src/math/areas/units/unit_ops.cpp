#include "math/areas/units/ops.h"

namespace reckon {

std::vector<Op> unit_ops() { return {}; }

}  // namespace reckon
