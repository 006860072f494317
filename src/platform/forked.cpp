#include "platform/forked.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

namespace reckon {
namespace {

constexpr int kGaveUp = 2;  // An exit status. Not 1, with which a sanitizer ends what it has caught.
constexpr int kCrashed = 3;

}  // namespace

void give_up_fork() { _exit(kGaveUp); }

void set_alarm(double seconds) {
  const auto microseconds = static_cast<long>(seconds * 1e6);
  const itimerval timer{{0, 0}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
  return true;
}

Forked run_forked(const std::function<std::string()>& work, double seconds) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {};
  const pid_t parent = getpid();
  const pid_t copy = fork();
  if (copy == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) give_up_fork();
    // The copy ends itself, since a confined parent may send no signal.
    struct sigaction action {};
    action.sa_handler = [](int number) { _exit(number == SIGALRM ? kGaveUp : kCrashed); };
    action.sa_flags = SA_ONSTACK;
    for (const int number : {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) sigaction(number, &action, nullptr);
    set_alarm(std::max(seconds, 1e-3));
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
  if (copy < 0 || waitpid(copy, &status, 0) < 0 || (WIFEXITED(status) && WEXITSTATUS(status) == kGaveUp)) return {};
  return {status == 0 ? Forked::End::finished : Forked::End::crashed, std::move(output)};
}

}  // namespace reckon
