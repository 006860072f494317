#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> solution_rules() { return {}; }

}  // namespace reckon
