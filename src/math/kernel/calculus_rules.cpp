#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> calculus_rules() { return {}; }

}  // namespace reckon
