#include "math/areas/sequences/ops.h"

namespace reckon {

std::vector<Op> sequence_ops() { return {}; }

}  // namespace reckon
