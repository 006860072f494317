#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> inequality_rules() { return {}; }

}  // namespace reckon
