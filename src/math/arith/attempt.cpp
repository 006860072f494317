#include "math/arith/attempt.h"

#include <sys/mman.h>
#include <unistd.h>

#include <csignal>

#include "math/term/context.h"
#include "math/term/transfer.h"
#include "platform/forked.h"

namespace reckon {
namespace {

constexpr double kFuseSeconds = 0.25;
constexpr double kLeastSeconds = 1e-3;  // About the cost of a fork.
constexpr std::string_view kRetryReply = "{\"retry_isolated\":true}\n";
int reply_descriptor = -1;
volatile std::sig_atomic_t fuse_lit = 0;
bool is_fork = false;
std::string memory_reply;  // Written beforehand, since there is no memory for it when it is needed.

// In memory that the worker shares with its forks.
volatile bool& memory_shortage() {
  static bool unshared = false;
  static void* const page = mmap(nullptr, sizeof(bool), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  return page == MAP_FAILED ? unshared : *static_cast<bool*>(page);
}

void on_fatal_signal(int number) {
  if (number != SIGALRM) write_all(STDERR_FILENO, "reckon-worker: a method crashed\n");
  if (fuse_lit != 0) write_all(reply_descriptor, kRetryReply);
  _exit(1);
}

std::optional<Expr> quietly(const std::function<std::optional<Expr>()>& work) {
  try {
    return work();
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace

Context& context() {
  static Context current;
  return current;
}

void arm_fuse(int descriptor) {
  reply_descriptor = descriptor;
  memory_reply = fmt::format(R"({{"retiring":true,"error":{{"kind":"too_large","message":"{}"}}}})"
                             "\n",
                             memory_failure().what());
  static std::array<char, 65536> spare_stack;  // The handler must run after a stack overflow too.
  const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = on_fatal_signal;
  action.sa_flags = SA_ONSTACK;
  for (const int number : {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) sigaction(number, &action, nullptr);
}

Failure memory_failure() {
  return {Fault::too_large, "The engine reached its 2 GiB memory limit. Try a smaller problem."};
}

void out_of_memory() {
  if (is_fork) {
    memory_shortage() = true;
    give_up_fork();
  }
  set_alarm(0);
  write_all(reply_descriptor, fuse_lit != 0 ? kRetryReply : memory_reply);
  _exit(1);
}

bool take_memory_shortage() {
  const bool was_short = memory_shortage();
  memory_shortage() = false;
  return was_short;
}

std::optional<Expr> attempt_in_fork(std::string_view who, double share,
                                    const std::function<std::optional<Expr>()>& work) {
  const double allowed = context().seconds_left() * share;
  if (allowed < kLeastSeconds) return std::nullopt;
  const Scoped deadline(context().deadline, Clock::now() + seconds(allowed));
  const Forked forked = run_forked(
      [&work] {
        is_fork = context().isolated = true;  // A fuse in here would take the place of the fork's own alarm.
        const std::optional<Expr> result = quietly(work);
        return result ? pack(*result) : "";
      },
      allowed);
  if (forked.end == Forked::End::crashed) write_all(STDERR_FILENO, fmt::format("reckon-worker: {} crashed\n", who));
  if (forked.end != Forked::End::finished || forked.output.empty()) return std::nullopt;
  return unpack(forked.output);
}

std::optional<Expr> attempt(double share, const std::function<std::optional<Expr>()>& work) {
  if (context().isolated) return attempt_in_fork("a method", share, work);
  const double allowed = context().seconds_left() * share;
  if (allowed < kLeastSeconds) return std::nullopt;
  const Scoped deadline(context().deadline, Clock::now() + seconds(allowed));
  if (fuse_lit != 0) return quietly(work);
  fuse_lit = 1;
  set_alarm(std::min(allowed, kFuseSeconds));
  std::optional<Expr> result = quietly(work);
  set_alarm(0);
  fuse_lit = 0;
  return result;
}

}  // namespace reckon
