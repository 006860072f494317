#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <stop_token>

#include "base/failure.h"

namespace reckon {

class Claim;
using Clock = std::chrono::steady_clock;

inline Clock::duration seconds(double count) {
  return std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(count));
}

constexpr std::string_view kTimeLimitReached = "The time limit was reached.";

// What one call may spend. The deadline is a point in time, so queueing and computing share one allowance.
struct Budget {
  Clock::time_point deadline = Clock::time_point::max();
  std::stop_token stop;  // Triggered when the client cancels.
  // For the largest thing that the call now holds, until its reply is sent. Null outside a server.
  std::shared_ptr<Claim> memory = nullptr;

  Budget within(Clock::duration limit) const { return {std::min(deadline, Clock::now() + limit), stop, memory}; }
  double seconds_left() const { return std::chrono::duration<double>(deadline - Clock::now()).count(); }
  bool spent() const { return stop.stop_requested() || Clock::now() >= deadline; }

  void throw_if_spent() const {
    if (stop.stop_requested()) fail(Fault::cancelled, "The call was cancelled.");
    if (Clock::now() >= deadline) fail(Fault::out_of_time, kTimeLimitReached);
  }
};

}  // namespace reckon
