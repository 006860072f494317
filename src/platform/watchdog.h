// Holds the server and all its children to the memory budget, and each sandbox to its own limits, from a thread.
//
// Sage maps twenty times the memory that it uses, so an address-space limit does not fit; RLIMIT_NPROC ignores root;
// and a cgroup is seldom delegated. So it measures, and looks again before the room that is left could be used up.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace reckon {

// It must be held by a shared_ptr, since a suspended call may keep a watch past the server's end.
class Watchdog : public std::enable_shared_from_this<Watchdog> {
  struct Tree;
  using Trees = std::vector<std::shared_ptr<Tree>>;

 public:
  static constexpr size_t kMostProcesses = 512;

  // When memory runs short, the lower goes first. A worker's call can be run again, and a sandbox holds users' state.
  enum class Rank : std::uint8_t { idle_worker, worker, worker_run_again, sandbox };

  // Drop it before the root is reaped, while that id is still the child's own.
  class Watch {
   public:
    // A `memory_mb` of 0 sets no limit of its own.
    Watch(Watchdog& watchdog, pid_t root, Rank rank, long memory_mb = 0);
    ~Watch();
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    void serve(Rank rank, const std::string& caller);
    std::string take_reason();  // Why something was last killed. Empty if nothing was, since the last call.

   private:
    std::shared_ptr<Watchdog> watchdog_;
    std::shared_ptr<Tree> tree_;
  };

  explicit Watchdog(long budget_mb) : budget_mb_(budget_mb) {}

  bool is_tight() const { return tight_; }  // Then no more children should start.
  void require_room() const;                // Fails with `unable` if it is tight.

 private:
  void run(const std::stop_token& stop);
  long hold_to_own_limits(Tree& tree, bool recount);  // These three give the kilobytes that are left.
  long hold_to_callers_shares(const Trees& trees);
  long hold_to_budget(const Trees& trees, bool recount);
  Tree& choose_victim(const Trees& trees);
  void end(Tree& tree, const std::vector<pid_t>& victims, std::string reason);

  long budget_mb_;
  std::atomic<bool> tight_ = false;
  std::mutex lock_;
  std::condition_variable_any added_;
  Trees trees_;
  std::jthread thread_;
};

}  // namespace reckon
