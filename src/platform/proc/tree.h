// What /proc says of other processes. Each gives nothing for one that has ended.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <vector>

namespace reckon {

std::vector<pid_t> children_of(pid_t parent);  // The oldest first.
std::vector<pid_t> descendants(pid_t root);    // With the root. At most about ten thousand.
bool ignores_interrupts(pid_t pid);
int watch_for_end(pid_t pid);  // A descriptor that is readable once the process has ended, or -1.

// The number after `label` in a file of the process, as for "status" and "Tgid:". 0 if there is none.
unsigned long long figure_of(pid_t pid, const char* file, std::string_view label, int base = 10);
long processor_ticks(pid_t pid);
long resident_kb(pid_t pid);  // Cheap, but counts shared pages in each process.
// Its program, and the first words of its command: an interpreter is called by one path, and is given a script.
std::vector<std::filesystem::path> programs_of(pid_t pid);

}  // namespace reckon
