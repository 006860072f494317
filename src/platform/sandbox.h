// Runs a user's engine in namespaces of its own, by bubblewrap. That needs no privilege and no Landlock.
//
// It sees the system's programs and libraries, the paths that it is given, and only its own processes. They all end
// with this object, and with the server however that ends.
#pragma once

#include "platform/child.h"
#include "platform/confinement.h"
#include "platform/disk_guard.h"
#include "platform/stream.h"
#include "platform/watchdog.h"

namespace reckon {

class Sandbox {
 public:
  struct Program {
    std::vector<std::string> command;
    // As NAME=value. It overrides the few defaults, and the confinement's overrides it.
    std::vector<std::string> environment = {};
    std::filesystem::path temporary_folder =
        {};  // One outside the sandbox's /tmp, which counts as the private one does.
  };

  // Fails with `denied` if the confinement cannot be enforced.
  Sandbox(const Executor& executor, Watchdog& watchdog, const Confinement& confinement, const Program& program,
          std::function<void(std::string_view)> on_errors);

  Stream& stream() { return *stream_; }  // Its standard input and output.
  void catch_up_on_errors() { errors_->catch_up(); }
  std::string take_reason_for_kill();
  void fail_if_killed(std::string_view engine);  // With the reason, as why it did not start.
  bool has_ended() const { return child_->has_ended(); }
  Paths running_programs() const;
  long processor_ticks() const;

 private:
  std::unique_ptr<Child> child_;
  std::unique_ptr<Stream> stream_;
  std::unique_ptr<Drain> errors_;
  // These end first, while the child's id is still its own.
  std::unique_ptr<Watchdog::Watch> watch_;
  std::unique_ptr<DiskGuard> disk_guard_;
};

void make_private_folder(const std::filesystem::path& folder);  // If it is not there. Fails with `unable`.

}  // namespace reckon
