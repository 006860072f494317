// Runs a method on a ration of effort, so that it cannot take the turn of the methods after it.
//
// Steps are counted only in our own code. To end a library's call, the work must be in a fork, which costs
// milliseconds. So a request first runs its attempts in the worker itself, on a short fuse. If that burns down, the
// worker tells the server and exits, and the server sends the request again as `isolated`. Then each attempt runs in a
// fork, which also ends once its processor time is several times what its steps stand for. The steps are the same
// either way.
#pragma once

#include <functional>
#include <optional>
#include "base/failure.h"
#include "math/term/effort.h"
#include "math/term/expr.h"

namespace reckon {

using Work = std::function<std::optional<Expr>()>;

// Gives nothing if the work gives nothing, declines with a Failure, or uses up its effort. A bug is not a way to
// decline: any other exception, or a crash, fails as `internal`. Only its result leaves an isolated attempt.
std::optional<Expr> attempt(Effort effort, const Work& work);

// For a library that must leave nothing behind in the worker, and whose crash only means that it has no answer. It is
// always isolated, and has the processor time that the effort stands for.
std::optional<Expr> consult(std::string_view library, Effort effort, const Work& work);

// Whether the failure only says that some work does not apply, and not that the whole call must end.
inline bool is_refusal(const Failure& failure) {
  return failure.fault() != Fault::internal && failure.fault() != Fault::out_of_time;
}

// For work that cannot hang, but may find that it does not apply.
template <typename Function>
auto unless_refused(Function&& work) -> decltype(work()) {
  try {
    return work();
  } catch (const Failure& failure) {
    if (!is_refusal(failure)) throw;
    return {};
  }
}

// Counts the steps of work that stays in this process, and so can give anything. No library's call is cut short.
template <typename Function>
auto within(Effort effort, Function&& work) -> decltype(work()) {
  const Ration ration(effort);
  try {
    return unless_refused(work);
  } catch (const Exhausted&) {
    return {};
  }
}

Failure bug_failure(std::string_view what);
Failure memory_failure();

// The rest is for the worker's loop.

// What the worker says, and where, when it must exit in the middle of a request. It is written beforehand, since there
// may be no memory for it when it is needed.
struct LastWords {
  int descriptor = -1;
  std::string retry_isolated;
  std::string out_of_memory;
  std::string crashed;
};
void arm_fuse(LastWords words);
void isolate_attempts(bool isolated);

// Ends the attempt at hand, or else the worker, with `too_large` as its reply. C libraries cannot be unwound.
[[noreturn]] void out_of_memory();
bool take_memory_shortage();  // Whether an attempt has ended so since this was last asked.

}  // namespace reckon
