#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> arithmetic_rules() { return {}; }

}  // namespace reckon
