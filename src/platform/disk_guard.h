// Holds a sandbox's folders to a limit on their size, from a thread. A quota of the file system would need root.
//
// Past the limit, a process that adds to them is killed. Nothing is ever deleted, and code that deletes still runs.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <mutex>
#include <thread>
#include <vector>

namespace reckon {

class DiskGuard {
 public:
  // The first folder is the private one. If they are far past the limit, the whole sandbox is killed.
  DiskGuard(pid_t root, std::vector<std::filesystem::path> folders, long disk_mb);
  std::string take_reason();  // Why it last killed something. Empty if it has not, since the last call.

 private:
  void run(const std::stop_token& stop);
  long size(const std::stop_token& stop) const;
  long free_space() const;
  void end(pid_t victim, std::string reason);
  bool ends_all_at(long bytes);

  pid_t root_;
  std::vector<std::filesystem::path> folders_;
  long limit_;  // All sizes are in bytes.
  std::mutex lock_;
  std::string reason_;
  std::jthread thread_;
};

}  // namespace reckon
