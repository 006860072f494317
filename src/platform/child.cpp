#include "platform/child.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <csignal>
#include <cstring>

#include "base/memory.h"
#include "platform/frame.h"
#include "platform/proc/tree.h"
#include "platform/programs.h"

namespace reckon {
namespace {

constexpr size_t kMaxOutputBytes = size_t{256} << 20U;
constexpr rlim_t kStackBytes = rlim_t{64} << 20U;

// Kills the caller's process group once the server's end of the pipe closes. A death signal reaches only the child
// itself, and bubblewrap's own fork asks for one too late: killed at the wrong moment, it leaves that fork waiting.
void leave_a_guard(int lifeline) {
  if (_Fork() != 0) return;
  dup2(lifeline, STDIN_FILENO);
  closefrom(1);
  execle("/bin/sh", "reckon-guard", "-c", "read -r _; kill -9 0", nullptr, std::array<char*, 1>{}.data());
  _exit(127);
}

// Runs between fork and exec, so it makes only system calls.
[[noreturn]] void become(char* const* argv, char* const* environment, const Child::Options& options, int socket,
                         int lifeline, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(127);
  // A terminal's Ctrl-C is for the server.
  if (setsid() > 0 && lifeline >= 0) leave_a_guard(lifeline);
  const int channel = fcntl(socket, F_DUPFD, 3);
  dup2(channel, STDIN_FILENO);
  dup2(channel, STDOUT_FILENO);
  dup2(options.errors >= 0 ? options.errors : open("/dev/null", O_WRONLY), STDERR_FILENO);
  if (!options.directory.empty() && chdir(options.directory.c_str()) != 0) _exit(127);
  for (const int number : {SIGPIPE, SIGXFSZ, SIGINT}) std::signal(number, SIG_DFL);
  closefrom(3);
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min(kStackBytes, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
  execve(argv[0], argv, environment);
  _exit(127);
}

}  // namespace

struct Child::State : std::enable_shared_from_this<State> {
  explicit State(const Executor& executor) : socket(executor), ended(executor), lifeline(executor), timer(executor) {}

  // The id cannot be reused before ~Child reaps it, so this never reaches another process.
  void kill() const {
    ::kill(-pid, SIGKILL);
    ::kill(pid, SIGKILL);
  }

  void kill_at(Clock::time_point deadline) {
    timer.expires_at(deadline);
    timer.async_wait([weak = weak_from_this()](const boost::system::error_code& error) {
      const auto self = weak.lock();
      if (!error && self && self->timer.expiry() <= Clock::now()) self->kill();
    });
  }

  pid_t pid = -1;
  asio::posix::stream_descriptor socket;
  asio::posix::stream_descriptor ended;  // A pidfd.
  asio::posix::stream_descriptor lifeline;
  asio::steady_timer timer;
};

Child::Child(const Executor& executor, const std::filesystem::path& program, std::vector<std::string> arguments,
             Options options)
    : state_(std::make_shared<State>(executor)) {
  if (access(program.c_str(), X_OK) != 0) {
    fail(Fault::engine_lost, "Cannot run {}: {}. Run `reckon doctor`.", program.string(), std::strerror(errno));
  }
  arguments.insert(arguments.begin(), program.string());
  const std::vector<char*> argv = c_strings(arguments);
  const std::vector<char*> environment = c_strings(options.environment);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail(Fault::engine_lost, "Cannot open a socket: {}. Try again.", std::strerror(errno));
  }
  state_->socket.assign(ends[0]);
  std::array<int, 2> lifeline{-1, -1};
  if (options.forks && pipe2(lifeline.data(), O_CLOEXEC) == 0) state_->lifeline.assign(lifeline[1]);
  const pid_t parent = getpid();
  state_->pid = fork();
  if (state_->pid == 0) become(argv.data(), environment.data(), options, ends[1], lifeline[0], parent);
  const int fork_error = errno;
  close(ends[1]);
  if (lifeline[0] >= 0) close(lifeline[0]);
  if (state_->pid < 0) fail(Fault::engine_lost, "Cannot start a process: {}. Try again.", std::strerror(fork_error));
  if (const int end = watch_for_end(state_->pid); end >= 0) state_->ended.assign(end);
}

Child::~Child() {
  state_->kill();
  state_->timer.expires_at(Clock::time_point::max());
  // Freeing a large process takes time, so it is reaped only once it is gone.
  state_->ended.async_wait(asio::posix::stream_descriptor::wait_read,
                           [state = state_](const boost::system::error_code&) { waitpid(state->pid, nullptr, 0); });
}

pid_t Child::id() const { return state_->pid; }
int Child::copy_of_socket() const { return fcntl(state_->socket.native_handle(), F_DUPFD_CLOEXEC, 3); }

bool Child::has_ended() const {
  pollfd watch{state_->socket.native_handle(), POLLRDHUP, 0};
  return poll(&watch, 1, 0) > 0;
}

Task<std::string> Child::exchange(std::string_view line, Budget budget) {
  State& state = *state_;
  state.kill_at(budget.deadline);
  const std::stop_callback on_stop(budget.stop, [&state] { state.kill(); });
  co_await asio::async_write(state.socket, asio::buffer(line), asio::as_tuple(asio::use_awaitable));
  constexpr size_t kUsualReplyBytes = 1000;  // Asio reads only as much at a time as there is room for.
  std::string reply;
  reply.reserve(kUsualReplyBytes);
  auto [error, size] = co_await asio::async_read_until(state.socket, asio::dynamic_buffer(reply, kLongestBareLine),
                                                       '\n', asio::as_tuple(asio::use_awaitable));
  if (const size_t coming = error ? 0 : announced_length(reply); coming > 0) {
    if (coming > kMaxOutputBytes) fail(Fault::too_large, "The result is over 256 MiB. Ask for less.");
    co_await make_room(budget, kCopiesOfText * coming + line.size());
    reply.erase(0, size);
    reply.reserve(coming);
    size = coming;
    error = std::get<0>(co_await asio::async_read(state.socket, asio::dynamic_buffer(reply, coming),
                                                  asio::as_tuple(asio::use_awaitable)));
  }
  state.timer.expires_at(Clock::time_point::max());
  budget.throw_if_spent();
  if (error) {
    state.kill();
    co_await state.ended.async_wait(asio::posix::stream_descriptor::wait_read, asio::as_tuple(asio::use_awaitable));
    siginfo_t end{};
    waitid(P_PID, state.pid, &end, WEXITED | WNOWAIT | WNOHANG);
    if (end.si_code == CLD_EXITED && end.si_status == 127) {
      fail(Fault::engine_lost,
           "The engine could not start. A library may be missing: run reckon-worker to see, or scripts/run to install "
           "it.");
    }
    fail(Fault::engine_lost, "The engine crashed on this call. Other calls are not affected; try another form.");
  }
  reply.resize(size - 1);
  co_return reply;
}

Task<std::string> Child::communicate(std::string input, Budget budget) {
  State& state = *state_;
  state.kill_at(budget.deadline);
  const std::stop_callback on_stop(budget.stop, [&state] { state.kill(); });
  co_await asio::async_write(state.socket, asio::buffer(input), asio::as_tuple(asio::use_awaitable));
  shutdown(state.socket.native_handle(), SHUT_WR);
  std::string output;
  co_await asio::async_read(state.socket, asio::dynamic_buffer(output, kMaxOutputBytes),
                            asio::as_tuple(asio::use_awaitable));
  budget.throw_if_spent();
  co_return output;
}

std::filesystem::path own_program() {
  static const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");  // Before any upgrade.
  return program;
}

}  // namespace reckon
