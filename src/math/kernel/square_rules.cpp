#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> square_rules() { return {}; }

}  // namespace reckon
