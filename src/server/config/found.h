// A config that is merely found in the working directory. It may have come with a clone, so it can only tighten.
#pragma once

#include "server/config/config.h"

namespace reckon {

// Fails with bad_input, and the line, on a setting that needs trust. Limits that would rise stay, and are logged.
void lay_over(Config& config, Config found);

}  // namespace reckon
