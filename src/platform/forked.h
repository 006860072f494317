// Runs one function in a copy of this single-threaded process, so that its hang or crash costs only the copy.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace reckon {

struct Forked {
  enum class End : std::uint8_t { finished, gave_up, crashed };  // A copy gives up when its time is over, too.
  End end = End::gave_up;
  std::string output;  // Whole only if it finished.
};

Forked run_forked(const std::function<std::string()>& work, double seconds);
[[noreturn]] void give_up_fork();  // For the work to call where it can neither return nor throw.
void set_alarm(double seconds);    // SIGALRM after this long; 0 cancels it.
bool write_all(int descriptor, std::string_view bytes);

}  // namespace reckon
