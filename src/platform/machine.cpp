#include "platform/machine.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace reckon {
namespace {

long machine_megabytes() {
  long least = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  // A container sees its own control group as the root. The second path is that of cgroup v1.
  for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (long bytes = 0; std::ifstream(file) >> bytes) least = std::min(least, bytes);
  }
  return least >> 20;
}

}  // namespace

long memory_budget_mb(long setting) {
  static const long usual = machine_megabytes() * 3 / 4;
  return setting > 0 ? setting : usual;
}

}  // namespace reckon
