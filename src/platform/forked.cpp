#include "platform/forked.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <csignal>

namespace reckon {
namespace {

constexpr int kGaveUp = 2;  // An exit status. Not 1, with which a sanitizer ends what it has caught.
constexpr int kCrashed = 3;
constexpr int kLate = 4;

void set_timer(int which, double seconds) {
  const auto microseconds = static_cast<long>(std::ceil(seconds * 1e6));
  const itimerval timer{{0, 0}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(which, &timer, nullptr);
}

}  // namespace

void give_up_fork() { _exit(kGaveUp); }

void catch_fatal_signals(void (*handler)(int)) {
  static std::array<char, 65536> spare_stack;  // The handler must run after a stack overflow too.
  const stack_t stack{spare_stack.data(), 0, spare_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_ONSTACK;
  for (const int number : {SIGALRM, SIGPROF, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    sigaction(number, &action, nullptr);
}

void set_processor_alarm(double seconds) { set_timer(ITIMER_PROF, seconds); }

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
  return true;
}

Forked run_forked(const std::function<std::string()>& work, double processor_seconds, Clock::time_point deadline) {
  const double left = Budget{deadline}.seconds_left();
  if (left <= 0 || processor_seconds <= 0) return {left <= 0 ? Forked::End::late : Forked::End::gave_up};
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {};
  const pid_t parent = getpid();
  const pid_t copy = fork();
  if (copy == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) give_up_fork();
    // The copy ends itself, since a confined parent may send no signal.
    catch_fatal_signals([](int number) { _exit(number == SIGPROF ? kGaveUp : number == SIGALRM ? kLate : kCrashed); });
    set_processor_alarm(processor_seconds);
    set_timer(ITIMER_REAL, left);
    try {
      _exit(write_all(ends[1], work()) ? 0 : kGaveUp);
    } catch (...) {
      give_up_fork();
    }
  }
  close(ends[1]);
  std::string output;
  std::array<char, 16384> chunk{};
  for (ssize_t got = 1; got > 0 || (got < 0 && errno == EINTR);) {
    got = read(ends[0], chunk.data(), chunk.size());
    if (got > 0) output.append(chunk.data(), static_cast<size_t>(got));
  }
  close(ends[0]);
  int status = 0;
  if (copy < 0 || waitpid(copy, &status, 0) < 0) return {};
  if (WIFEXITED(status) && WEXITSTATUS(status) == kGaveUp) return {Forked::End::gave_up};
  if (WIFEXITED(status) && WEXITSTATUS(status) == kLate) return {Forked::End::late};
  return {status == 0 ? Forked::End::finished : Forked::End::crashed, std::move(output)};
}

}  // namespace reckon
