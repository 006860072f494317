#include "math/areas/inference/ops.h"

namespace reckon {

std::vector<Op> inference_ops() { return {}; }

}  // namespace reckon
