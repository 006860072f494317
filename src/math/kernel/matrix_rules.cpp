#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> matrix_rules() { return {}; }

}  // namespace reckon
