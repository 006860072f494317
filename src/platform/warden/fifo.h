// Opening a named pipe waits for its other end, so the warden does it on a thread, and gives up when the caller would.
#pragma once

#include <functional>

#include "platform/warden/target.h"

namespace reckon::warden {

// Not open, with errno set, if it failed. That is EINTR once `is_wanted` says no.
Descriptor open_fifo(const Descriptor& fifo, int flags, const std::function<bool()>& is_wanted);

}  // namespace reckon::warden
