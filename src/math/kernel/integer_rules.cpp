#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> integer_rules() { return {}; }

}  // namespace reckon
