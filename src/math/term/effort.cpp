#include "math/term/effort.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace reckon {
namespace {

constexpr long kNoLimit = std::numeric_limits<long>::max();
constexpr long kStepsBetweenClockReadings = 1024;  // So a reading adds a part in ten thousand.

struct Meter {
  long taken = 0;
  long limit = kNoLimit;
  long until_clock_reading = 0;
  Clock::time_point deadline = Clock::time_point::max();
};

Meter meter;

}  // namespace

void start_meter(Clock::time_point deadline) { meter = {.deadline = deadline}; }

Clock::time_point deadline() { return meter.deadline; }

void count_steps(long steps) noexcept {
  meter.taken += steps;
  meter.until_clock_reading -= steps;
}

void refund_steps(long steps) noexcept { meter.taken -= steps; }

void spend_steps(long steps) {
  count_steps(steps);
  if (meter.taken > meter.limit) throw Exhausted();
  if (meter.until_clock_reading > 0 && steps > 0) return;
  if (Clock::now() >= meter.deadline) fail(Fault::out_of_time, kTimeLimitReached);
  meter.until_clock_reading = kStepsBetweenClockReadings;
}

long steps_taken() { return meter.taken; }

void require_time(double seconds) {
  if (Budget{meter.deadline}.seconds_left() >= seconds) return;
  fail(Fault::out_of_time, "This would take about {:.0f} s, which is more than the time limit. Raise 'timeout'.",
       seconds);
}

Ration::Ration(Effort effort)
    : outer_limit_(meter.limit), granted_{std::clamp((meter.limit - std::max(meter.taken, 0L)) / 2, 0L, effort.steps)} {
  meter.limit = meter.taken + granted_.steps;
}

Ration::~Ration() { meter.limit = outer_limit_; }

Unmetered::Unmetered() : taken_(meter.taken), limit_(std::exchange(meter.limit, kNoLimit)) {}

Unmetered::~Unmetered() {
  meter.taken = taken_;
  meter.limit = limit_;
}

}  // namespace reckon
