#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> interval_rules() { return {}; }

}  // namespace reckon
