// Counted effort. Whether a method gives up depends on the steps that it has taken and never on the clock, so the same
// question gets the same answer at any timeout and under any load. The deadline only ends a call, as `out_of_time`.
//
// A step is about a microsecond of work: building a term, or one operation on a ball or on a polynomial's term. The
// meter belongs to the process, as its clock does. It is read where terms are built, so no method can forget to count.
#pragma once

#include "base/budget.h"

namespace reckon {

struct Effort {
  long steps;
};

constexpr long kStepsPerSecond = 1'000'000;  // Roughly, on a machine of today.

constexpr Effort kGlance{kStepsPerSecond / 10};      // For a nicety that the answer can do without.
constexpr Effort kBrief{kStepsPerSecond / 2};        // For one of many methods.
constexpr Effort kThorough{2 * kStepsPerSecond};     // For one of a few.
constexpr Effort kExhaustive{12 * kStepsPerSecond};  // For the only one. Two fit into the default timeout.

// Thrown when a ration is used up, and caught by its owner alone. It is no Failure, so that nothing else can swallow
// it.
struct Exhausted {};

void start_meter(Clock::time_point deadline);  // For each request.
Clock::time_point deadline();

void spend_steps(long steps);           // Throws Exhausted past the ration, and fails past the deadline.
void count_steps(long steps) noexcept;  // For code that a C library calls. The next spend_steps() acts on it.
void refund_steps(long steps) noexcept;
inline void check_effort() { spend_steps(0); }  // For a long loop that builds no term.
long steps_taken();

// Fails at once with `out_of_time` if work that is known to take so long cannot end before the deadline.
void require_time(double seconds);

// Limits the steps until the end of the block. Inside another ration it gets at most half of what is left of that, so
// that the work after it keeps a turn. It is used through attempt().
class Ration {
 public:
  explicit Ration(Effort effort);
  ~Ration();
  Ration(const Ration&) = delete;
  Ration& operator=(const Ration&) = delete;

  Effort granted() const { return granted_; }

 private:
  long outer_limit_;
  Effort granted_;
};

// Steps until the end of the block are free. For filling a table that later requests would find filled.
class Unmetered {
 public:
  Unmetered();
  ~Unmetered();
  Unmetered(const Unmetered&) = delete;
  Unmetered& operator=(const Unmetered&) = delete;

 private:
  long taken_;
  long limit_;
};

}  // namespace reckon
