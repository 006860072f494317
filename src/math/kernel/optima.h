#pragma once

#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> optimum_rules();

}  // namespace reckon
