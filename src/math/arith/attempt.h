// Runs a method that may hang or crash, so that it cannot use up the time of the methods after it.
//
// A fork for each attempt is safe but costs milliseconds. So a request first runs its attempts in the worker itself,
// on a short fuse. If one burns down or crashes, the worker tells the server and exits, and the server sends the
// request again with `isolated` set: then each attempt runs in a fork that has its share of the time left.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// Gives nothing if the work gives nothing, throws, crashes or overruns. Only its result leaves an isolated attempt.
std::optional<Expr> attempt(double share, const std::function<std::optional<Expr>()>& work);

// An attempt that is always isolated, for work that must leave nothing behind in the worker. The log blames `who` for
// a crash.
std::optional<Expr> attempt_in_fork(std::string_view who, double share,
                                    const std::function<std::optional<Expr>()>& work);

// Where a burnt fuse writes its last words.
void arm_fuse(int descriptor);

// Ends the attempt at hand, or else the worker, with `too_large` as its reply. C libraries cannot be unwound.
[[noreturn]] void out_of_memory();
bool take_memory_shortage();  // Whether an attempt has ended so since this was last asked.
Failure memory_failure();

// For work that cannot hang, but may find that it does not apply.
template <typename Work>
auto unless_refused(Work&& work) -> decltype(work()) {
  try {
    return work();
  } catch (const Failure&) {
    return {};
  }
}

}  // namespace reckon
