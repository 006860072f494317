#include "math/kernel/optima.h"

namespace reckon {

std::vector<Rule> optimum_rules() { return {}; }

}  // namespace reckon
