#include "math/areas/pictures/ops.h"

namespace reckon {

std::vector<Op> field_picture_ops() { return {}; }

}  // namespace reckon
