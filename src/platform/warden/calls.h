// The system calls that open or change a file by its path, as the warden makes them for the code.
#pragma once

#include <linux/seccomp.h>

#include <vector>

#include "platform/warden/rules.h"

namespace reckon::warden {

std::vector<int> calls_made_by_the_warden();  // Their numbers, on this architecture.
// Makes the call if the rules allow it, and gives the waiting thread its outcome.
void answer(int listener, const seccomp_notif& request, const Rules& rules);

}  // namespace reckon::warden
