#pragma once

#include "base/async.h"

namespace reckon {

// Runs blocking work on a thread of its own, and rethrows what it throws. If the budget is spent first, this fails, the
// work's token is triggered, and the work is left to finish alone: so it must own whatever it uses.
Task<> offload(std::function<void(std::stop_token)> work, Budget budget);

// Runs work that must finish, on a thread if it is bulky. It may use the caller's locals, but no shared state.
Task<> offload_if(bool bulky, std::function<void()> work);

}  // namespace reckon
