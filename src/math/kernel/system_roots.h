#pragma once

#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> system_root_rules();

}  // namespace reckon
