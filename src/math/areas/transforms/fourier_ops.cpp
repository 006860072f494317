#include "math/areas/transforms/ops.h"

namespace reckon {

std::vector<Op> fourier_ops() { return {}; }

}  // namespace reckon
