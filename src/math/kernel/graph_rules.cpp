#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> graph_rules() { return {}; }

}  // namespace reckon
