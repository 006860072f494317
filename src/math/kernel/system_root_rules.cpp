#include "math/kernel/system_roots.h"

namespace reckon {

std::vector<Rule> system_root_rules() { return {}; }

}  // namespace reckon
