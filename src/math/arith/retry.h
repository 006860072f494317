// Starts a request again, for work that this worker cannot do. See attempt.h.
#pragma once

namespace reckon {

void retry_isolated();  // As if the fuse had burnt down. It returns only if the request is isolated already.

}  // namespace reckon
