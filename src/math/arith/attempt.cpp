#include "math/arith/attempt.h"

#include <sys/mman.h>
#include <unistd.h>
#include <csignal>
#include "base/scoped.h"
#include "math/arith/complex_roots.h"
#include "math/arith/retry.h"
#include "math/term/fresh_symbols.h"
#include "math/term/transfer.h"
#include "platform/forked.h"

namespace reckon {
namespace {

constexpr double kFuseSeconds = 0.25;
// So that the steps, which are the same on every run, end all work that counts them, even on a slow machine.
constexpr double kProcessorTimeMargin = 4;
constexpr long kStepsOfAFork = 5000;

LastWords last_words;
volatile std::sig_atomic_t fuse_lit = 0;
bool is_isolated = true;
bool is_fork = false;

// In memory that the worker shares with its forks.
volatile bool& memory_shortage() {
  static bool unshared = false;
  static void* const page = mmap(nullptr, sizeof(bool), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  return page == MAP_FAILED ? unshared : *static_cast<bool*>(page);
}

void on_fatal_signal(int number) {
  if (number != SIGPROF) write_all(STDERR_FILENO, "reckon-worker: a method crashed\n");
  write_all(last_words.descriptor, number == SIGPROF ? last_words.retry_isolated : last_words.crashed);
  _exit(1);
}

// It burns only while the outermost attempt runs.
class Fuse {
 public:
  Fuse() : is_outermost_(fuse_lit == 0) {
    fuse_lit = 1;
    if (is_outermost_) set_processor_alarm(kFuseSeconds);
  }
  ~Fuse() {
    if (!is_outermost_) return;
    set_processor_alarm(0);
    fuse_lit = 0;
  }
  Fuse(const Fuse&) = delete;
  Fuse& operator=(const Fuse&) = delete;

 private:
  bool is_outermost_;
};

std::optional<Expr> unless_exhausted(const Work& work) {
  try {
    return unless_refused(work);
  } catch (const Exhausted&) {
    return std::nullopt;
  }
}

// A fork reports its steps, its count of fresh symbols, and then a result, nothing, or a failure's kind and message.
std::string report_of(const Work& work) {
  is_fork = is_isolated = true;  // A fuse in here would take the place of the fork's own alarm.
  const long before = steps_taken();
  std::optional<Expr> result;
  std::optional<Failure> failure;
  try {
    result = unless_exhausted(work);
  } catch (const Failure& own) {
    failure = own;
  } catch (const std::exception& error) {
    failure = bug_failure(error.what());
  }
  const long steps = steps_taken() - before;
  const Unmetered free;
  Exprs report = {steps, static_cast<long>(fresh_symbols_made())};
  if (result) report.push_back(*result);
  if (failure) report.insert(report.end(), {static_cast<long>(failure->fault()), Expr::text(failure->what())});
  return pack(list(report));
}

std::optional<Expr> take_report(const std::string& packed) {
  const Expr report = [&packed] {
    const Unmetered free;
    return unpack(packed);
  }();
  count_steps(report[0].integer().get_si());
  resume_fresh_symbols(report[1].integer().get_ui());
  if (report.size() == 4) throw Failure(static_cast<Fault>(report[2].integer().get_si()), report[3].name());
  return report.size() == 3 ? std::optional(report[2]) : std::nullopt;
}

// Gives nothing for a crash, and says so in `crashed`.
std::optional<Expr> in_fork(Effort effort, double margin, const Work& work, bool& crashed) {
  const Ration ration(effort);
  const double allowed = margin * static_cast<double>(ration.granted().steps) / kStepsPerSecond;
  const Forked forked = run_forked([&work] { return report_of(work); }, allowed, deadline());
  if (forked.end == Forked::End::late) fail(Fault::out_of_time, kTimeLimitReached);
  if (forked.end == Forked::End::not_started) throw bug_failure("the system would not start a process");
  if (forked.end == Forked::End::finished) return take_report(forked.output);
  crashed = forked.end == Forked::End::crashed;
  if (!crashed) count_steps(ration.granted().steps);
  return std::nullopt;
}

}  // namespace

Failure memory_failure() {
  return {Fault::too_large, "The engine reached its 2 GiB memory limit. Try a smaller problem."};
}

bool take_memory_shortage() {
  const bool was_short = memory_shortage();
  memory_shortage() = false;
  return was_short;
}

Failure bug_failure(std::string_view what) {
  return {Fault::internal, fmt::format("Internal error ({}). Try another form.", what)};
}

void arm_fuse(LastWords words) {
  last_words = std::move(words);
  catch_fatal_signals(on_fatal_signal);
}

void isolate_attempts(bool isolated) { is_isolated = isolated; }

void retry_isolated() {
  if (is_isolated || last_words.descriptor < 0) return;
  set_processor_alarm(0);
  on_fatal_signal(SIGPROF);
}

void out_of_memory() {
  if (is_fork) {
    memory_shortage() = true;
    give_up_fork();
  }
  set_processor_alarm(0);
  write_all(last_words.descriptor, fuse_lit != 0 ? last_words.retry_isolated : last_words.out_of_memory);
  _exit(1);
}

std::optional<Expr> attempt(Effort effort, const Work& work) {
  if (!is_isolated) {
    const Fuse fuse;
    // A fork would take its roots with it, and they bear on later steps.
    const Scoped as_in_fork(kept_roots(), kept_roots());
    return within(effort, work);
  }
  bool crashed = false;
  std::optional<Expr> result = in_fork(effort, kProcessorTimeMargin, work, crashed);
  if (!crashed) return result;
  write_all(STDERR_FILENO, "reckon-worker: a method crashed\n");
  throw bug_failure("a method crashed");
}

std::optional<Expr> consult(std::string_view library, Effort effort, const Work& work) {
  spend_steps(kStepsOfAFork);
  bool crashed = false;
  std::optional<Expr> result = in_fork(effort, 1, work, crashed);
  if (crashed) write_all(STDERR_FILENO, fmt::format("reckon-worker: {} crashed\n", library));
  return result;
}

}  // namespace reckon
