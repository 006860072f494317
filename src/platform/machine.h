// How much memory this machine has to give.
#pragma once

namespace reckon {

// The setting if it is above 0. Otherwise three quarters of the machine's memory, or of its container's.
long memory_budget_mb(long setting);

}  // namespace reckon
