// The state that belongs to the whole process, and not to a request's Context. PARI's is with its bridge, and Giac's
// ends with each of its forks.
#pragma once

namespace reckon {

// From here on, an allocation that fails in C++, GMP or FLINT calls out_of_memory(). The last two would abort.
void watch_allocations();

// Makes a request start as the first one did. Tables that hold the same whenever they are filled are kept.
void reset_shared_state();

}  // namespace reckon
