#include "platform/warden/warden.h"

#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <linux/filter.h>

#include <cstring>
#include <future>
#include <thread>

#include "base/failure.h"
#include "base/text.h"
#include "platform/warden/calls.h"
#include "platform/warden/target.h"

namespace reckon::warden {
namespace {

// Calls from Linux 6.6 on may take paths in ways that are not known here. Libraries do without them.
constexpr int kFirstUnknownCall = 452;
constexpr int kLastUnknownCall = 511;

[[noreturn]] void give_up(const char* step) {
  fmt::print(stderr, "The sandbox cannot be guarded ({}: {})\n", step, std::strerror(errno));
  _exit(1);
}

using Filter = std::unique_ptr<void, void (*)(scmp_filter_ctx)>;

void add_rule(const Filter& filter, std::uint32_t action, int call) {
  errno = call < 0 ? 0 : -seccomp_rule_add(filter.get(), action, call, 0);
  if (errno != 0) give_up("libseccomp");
}

void refuse_calls(const Filter& filter, int error, std::string_view names) {
  for (const std::string& call : split(names, ' '))
    add_rule(filter, SCMP_ACT_ERRNO(error), seccomp_syscall_resolve_name(call.c_str()));
}

// These make memory that no process's size shows. Programs fall back on /dev/shm, which is counted.
Filter filter_of_every_sandbox() {
  Filter filter(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
  refuse_calls(filter, ENOSYS, "memfd_create memfd_secret shmget");
  return filter;
}

std::vector<sock_filter> compiled_filter() {
  const Filter filter = filter_of_every_sandbox();
  for (const int call : calls_made_by_the_warden()) add_rule(filter, SCMP_ACT_NOTIFY, call);
  refuse_calls(filter, ENOSYS, "openat2 io_uring_setup utime utimes futimesat uselib fanotify_init");
  refuse_calls(filter, ENOTSUP, "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr");
  for (int call = kFirstUnknownCall; call <= kLastUnknownCall; ++call) add_rule(filter, SCMP_ACT_ERRNO(ENOSYS), call);

  // libseccomp 2.5 cannot load a filter with the flag that keeps signals from cutting a call short.
  const Descriptor file(memfd_create("filter", MFD_CLOEXEC));
  std::vector<sock_filter> program(BPF_MAXINSNS);
  errno = -seccomp_export_bpf(filter.get(), file.number());
  const ssize_t size = errno != 0 ? -1 : pread(file.number(), program.data(), program.size() * sizeof(sock_filter), 0);
  if (size <= 0) give_up("libseccomp");
  program.resize(static_cast<size_t>(size) / sizeof(sock_filter));
  return program;
}

// Filters this thread and all that it starts. Gives the descriptor on which their calls arrive.
int load_filter() {
  std::vector<sock_filter> instructions = compiled_filter();
  const sock_fprog program{static_cast<unsigned short>(instructions.size()), instructions.data()};
  const auto load = [&program](unsigned long more) {
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER | more, &program);
  };
  long listener = load(SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV);
  if (listener < 0 && errno == EINVAL) listener = load(0);  // Before Linux 5.19.
  if (listener < 0) give_up("seccomp");
  return static_cast<int>(listener);
}

[[noreturn]] void serve(int listener, const Rules& rules) {
  // From Linux 6.6, the caller and the warden then take turns on one processor, which is several times quicker.
  constexpr unsigned long kSetFlags = SECCOMP_IOW(4, __u64);
  constexpr unsigned long kWakeInStep = 1;
  ioctl(listener, kSetFlags, kWakeInStep);
  for (;;) {
    seccomp_notif request{};
    if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &request) == 0) answer(listener, request, rules);
  }
}

[[noreturn]] void become(char** command) {
  execv(command[0], command);
  perror(command[0]);
  _exit(127);
}

}  // namespace

std::vector<std::string> command_prefix(const std::filesystem::path& program, const Rules& rules) {
  std::vector<std::string> words = {program, std::string(kFlag), rules.workspace};
  for (const auto* paths : {&rules.sealed, &rules.frozen, &rules.readable, &rules.writable}) {
    words.insert(words.end(), paths->begin(), paths->end());
    words.emplace_back("--");
  }
  return words;
}

void run(char** arguments) {
  Rules rules;
  if (*arguments != nullptr) rules.workspace = *arguments++;
  for (auto* paths : {&rules.sealed, &rules.frozen, &rules.readable, &rules.writable}) {
    while (*arguments != nullptr && std::string_view(*arguments++) != "--") paths->emplace_back(arguments[-1]);
  }
  errno = EINVAL;
  if (*arguments == nullptr) give_up("no command");
  if (rules.workspace.empty()) {
    errno = -seccomp_load(filter_of_every_sandbox().get());
    if (errno != 0) give_up("seccomp");
    become(arguments);
  }
  rules.seal_targets_of_links();
  prctl(PR_SET_NAME, "reckon-warden");
  if (prctl(PR_SET_DUMPABLE, 0) != 0) give_up("prctl");
  // The thread starts first, so that it is not under the filter itself.
  std::promise<int> listener;
  std::thread([&rules, arrival = listener.get_future()]() mutable { serve(arrival.get(), rules); }).detach();
  listener.set_value(load_filter());
  const pid_t command = _Fork();
  if (command < 0) give_up("fork");
  if (command == 0) become(arguments);
  int status = 0;
  while (wait(&status) != command) {
  }
  _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
}

}  // namespace reckon::warden
