// The memory of a tree of processes, in which shared pages count once.
//
// An exact count is slow, so this keeps an estimate from above: the last exact count, and all growth since.
#pragma once

#include <sys/types.h>

#include <map>
#include <vector>

namespace reckon {

class Meter {
 public:
  // With `has_tmpfs`, the tree is a sandbox, whose files in /tmp and /dev/shm are memory too.
  Meter(pid_t root, bool has_tmpfs) : root_(root), has_tmpfs_(has_tmpfs) {}

  void estimate();
  void count();

  const std::vector<pid_t>& processes() const { return processes_; }
  long kb() const { return pages_kb_ + files_kb_; }
  long resident_kb() const { return resident_kb_ + files_kb_; }  // Never less than the truth.
  long growth_kb() const { return growth_kb_; }                  // Of late.
  // As of the last count. An idle Sage session shares its pages with its checkpoint, so the process with most of its
  // own is the one that is growing.
  pid_t greediest() const { return greediest_; }

 private:
  pid_t root_;
  bool has_tmpfs_;
  std::vector<pid_t> processes_;
  std::map<pid_t, long> last_kb_;
  long pages_kb_ = 0;
  long files_kb_ = 0;
  long resident_kb_ = 0;
  long growth_kb_ = 0;
  pid_t greediest_ = root_;
};

}  // namespace reckon
