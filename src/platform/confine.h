// What a child does to itself before it reads any input. Each fails with `denied` if the system cannot enforce it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace reckon {

constexpr size_t kWorkerMemoryBytes = size_t{2} << 30U;

// Leaves memory, clocks, forks and the descriptors already open. No files, sockets, programs or signals to others.
void confine_to_computing();

// Runs a program that may read the system's libraries and fonts. It writes no file, opens no socket and starts no
// process. Where the kernel has no Landlock it can read other files too.
[[noreturn]] void run_confined_reader(std::vector<std::string> command);

// Tries what confine_to_computing() forbids, and names what still works.
std::vector<std::string> open_doors();

}  // namespace reckon
