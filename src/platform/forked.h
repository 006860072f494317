// Runs one function in a copy of this single-threaded process, so that its hang or crash costs only the copy.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include "base/budget.h"

namespace reckon {

struct Forked {
  enum class End : std::uint8_t {
    finished,
    gave_up,  // By its own word, or when it had used its processor time.
    late,     // The deadline came first.
    crashed,
    not_started
  };
  End end = End::not_started;
  std::string output;  // Whole only if it finished.
};

// Processor time does not grow with the machine's load, as the time to the deadline does.
Forked run_forked(const std::function<std::string()>& work, double processor_seconds, Clock::time_point deadline);
[[noreturn]] void give_up_fork();  // For the work to call where it can neither return nor throw.

// Calls the handler, on a stack of its own, when the process crashes or either alarm rings.
void catch_fatal_signals(void (*handler)(int number));
void set_processor_alarm(double seconds);  // SIGPROF after this much processor time; 0 cancels it.

bool write_all(int descriptor, std::string_view bytes);

}  // namespace reckon
