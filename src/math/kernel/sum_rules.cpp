#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> sum_rules() { return {}; }

}  // namespace reckon
