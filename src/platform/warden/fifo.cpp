#include "platform/warden/fifo.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <ctime>

namespace reckon::warden {

Descriptor open_fifo(const Descriptor& fifo, int flags, const std::function<bool()>& is_wanted) {
  constexpr timespec kBetweenLooks{0, 20'000'000};
  struct sigaction only_interrupt {};
  only_interrupt.sa_handler = [](int) {};
  sigaction(SIGALRM, &only_interrupt, nullptr);
  sigevent to_this_thread{};
  to_this_thread.sigev_notify = SIGEV_THREAD_ID;
  to_this_thread.sigev_signo = SIGALRM;
  to_this_thread._sigev_un._tid = gettid();
  timer_t timer = nullptr;
  if (timer_create(CLOCK_MONOTONIC, &to_this_thread, &timer) != 0) return Descriptor();
  const itimerspec period{kBetweenLooks, kBetweenLooks};
  timer_settime(timer, 0, &period, nullptr);
  Descriptor opened;
  int error = EINTR;
  while (error == EINTR && is_wanted()) {
    opened = Descriptor(open(fifo.link().c_str(), flags));
    error = opened.is_open() ? 0 : errno;
  }
  timer_delete(timer);
  errno = error;
  return opened;
}

}  // namespace reckon::warden
