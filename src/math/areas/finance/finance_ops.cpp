#include "math/areas/finance/ops.h"

namespace reckon {

std::vector<Op> finance_ops() { return {}; }

}  // namespace reckon
