// Where SageMath is, and what a sandbox must show for it to run.
#pragma once

#include "platform/sandbox.h"
#include "platform/scratch.h"

namespace reckon::sage {

struct Installation {
  std::filesystem::path launcher;
  Paths folders;
};

// Of `command`, $RECKON_SAGE, PATH and the usual folders. Empty if there is none.
std::filesystem::path find_sage(const std::string& command);

// A launcher that may be a wrapper is run once, and asked.
Task<Installation> locate(Watchdog& watchdog, Scratch& scratch, std::filesystem::path launcher, Confinement confinement,
                          Budget budget);

}  // namespace reckon::sage
