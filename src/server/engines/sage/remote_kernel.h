#pragma once

#include "server/engines/sage/gateways.h"

namespace reckon::sage {

// Takes over a kernel that the gateway has started. It is shut down when the result is dropped, or if this fails.
Task<std::unique_ptr<Kernel>> connect_remote_kernel(Executor executor, Gateways::Gateway& gateway, std::string id,
                                                    Output output, Budget budget);

}  // namespace reckon::sage
