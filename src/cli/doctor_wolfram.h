#pragma once

#include "cli/report.h"
#include "server/config/config.h"

namespace reckon::cli {

// Runs the kernel. With `in_full`, tests each thing that the driver relies on.
Task<> check_wolfram(Executor executor, Config config, bool in_full, Report& report);

}  // namespace reckon::cli
