// Rules for identities that the ring alone cannot show.
#pragma once

#include "math/kernel/rule.h"

namespace reckon {

std::vector<Rule> special_rules();

}  // namespace reckon
