#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> polynomial_rules() { return {}; }

}  // namespace reckon
