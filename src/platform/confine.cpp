#include "platform/confine.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <memory>

#include "base/failure.h"
#include "base/text.h"
#include "platform/programs.h"

namespace reckon {
namespace {

// A seccomp filter that answers ENOSYS to whatever it does not list, so that libraries fall back instead of dying.
class Filter {
 public:
  Filter() {
    allow(
        "read readv write writev close lseek fstat brk mmap munmap mremap mprotect madvise futex sched_yield "
        "sched_getaffinity rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall clock_gettime "
        "clock_getres gettimeofday time times getrusage nanosleep clock_nanosleep setitimer getpid getppid gettid "
        "getrandom poll ppoll pipe2 set_robust_list rseq exit exit_group");
  }
  void allow(std::string_view calls) {
    for (const std::string& call : split(calls, ' ')) add(call.c_str(), nullptr);
  }
  void allow_if(const char* call, unsigned argument, uint64_t mask, uint64_t value) {
    const scmp_arg_cmp condition{argument, SCMP_CMP_MASKED_EQ, mask, value};
    add(call, &condition);
  }
  void load() {
    if (const int status = seccomp_load(context_.get()); status != 0) {
      fail(Fault::denied, "This system cannot confine the engine (seccomp: {}).", std::strerror(-status));
    }
  }

 private:
  void add(const char* call, const scmp_arg_cmp* condition) {
    // A call that this architecture lacks is refused here, and stays forbidden.
    seccomp_rule_add_array(context_.get(), SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(call),
                           condition != nullptr ? 1 : 0, condition);
  }
  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_{seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), seccomp_release};
};

void limit(int resource, rlim_t most) {
  rlimit current{};
  getrlimit(resource, &current);
  current.rlim_cur = current.rlim_max = std::min(most, current.rlim_max);
  if (setrlimit(resource, &current) != 0) fail(Fault::denied, "Cannot limit the engine: {}.", std::strerror(errno));
}

void limit_resources() {
  limit(RLIMIT_CORE, 0);
#ifndef __SANITIZE_ADDRESS__  // The sanitizer reserves terabytes of addresses.
  limit(RLIMIT_AS, kWorkerMemoryBytes);
#endif
}

void read_only_beneath(const std::vector<std::string>& paths) {
  const landlock_ruleset_attr handled{.handled_access_fs = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1U) - 1};
  const auto rules = static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
  if (rules < 0) return;
  for (const std::string& path : paths) {
    landlock_path_beneath_attr rule{};
    rule.parent_fd = open(path.c_str(), O_PATH | O_CLOEXEC);
    if (rule.parent_fd < 0) continue;
    rule.allowed_access = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
    syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    rule.allowed_access = LANDLOCK_ACCESS_FS_READ_DIR;  // Refused, harmlessly, for a path that is a file.
    syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  }
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  if (syscall(SYS_landlock_restrict_self, rules, 0) != 0) fail(Fault::denied, "Landlock: {}.", std::strerror(errno));
}

}  // namespace

void confine_to_computing() {
  limit_resources();
  Filter filter;
  filter.allow("wait4");
  // Only fork(): no threads and no new namespaces.
  filter.allow_if("clone", 0, ~uint64_t{CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID}, SIGCHLD);
  // A fork may tie its life to its parent's, and nothing may untie it.
  filter.allow_if("prctl", 1, ~uint64_t{0}, SIGKILL);
  filter.load();
}

void run_confined_reader(std::vector<std::string> command) {
  limit_resources();
  read_only_beneath({"/usr", "/lib", "/lib64", "/etc/fonts", "/etc/ld.so.cache", "/var/cache/fontconfig"});
  const std::vector<char*> argv = c_strings(command);
  std::string locale = "LC_ALL=C.UTF-8";
  const std::array<char*, 2> environment{locale.data(), nullptr};
  Filter filter;
  filter.allow(
      "pread64 newfstatat stat lstat statx fstatfs access faccessat faccessat2 readlink readlinkat getdents64 "
      "getcwd arch_prctl set_tid_address getuid geteuid getgid getegid uname sysinfo fadvise64 eventfd2 dup setuid "
      "setgid epoll_create1 epoll_ctl epoll_wait epoll_pwait");
  filter.allow_if("openat", 2, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY);
  filter.allow_if("clone", 0, CLONE_THREAD, CLONE_THREAD);
  filter.allow_if("execve", 0, ~uint64_t{0}, reinterpret_cast<uint64_t>(argv[0]));
  filter.load();
  execve(argv[0], argv.data(), environment.data());
  fail(Fault::engine_lost, "Cannot run {}: {}.", command[0], std::strerror(errno));
}

std::vector<std::string> open_doors() {
  std::vector<std::string> doors;
  const auto attempt = [&doors](const char* name, int descriptor) {
    if (descriptor < 0) return;
    close(descriptor);
    doors.emplace_back(name);
  };
  attempt("files", open("/", O_RDONLY));
  attempt("network", socket(AF_INET, SOCK_STREAM, 0));
  if (kill(getppid(), 0) == 0) doors.emplace_back("signals");
  return doors;
}

}  // namespace reckon
