#pragma once

#include "server/engines/sage/host.h"
#include "server/engines/sage/kernel.h"

namespace reckon::sage {

// A fork of the host's template, or Sage's stock kernel if `stock` is set or the template finds forking unsafe.
Task<std::unique_ptr<Kernel>> start_local_kernel(std::shared_ptr<Host> host, bool stock, Output output, Budget budget);

}  // namespace reckon::sage
