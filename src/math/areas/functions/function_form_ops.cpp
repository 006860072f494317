#include "math/areas/functions/ops.h"

namespace reckon {

std::vector<Op> function_form_ops() { return {}; }

}  // namespace reckon
