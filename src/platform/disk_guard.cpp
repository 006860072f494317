#include "platform/disk_guard.h"

#include <sys/stat.h>

#include <condition_variable>
#include <csignal>
#include <map>
#include <utility>

#include "base/budget.h"
#include "base/files.h"
#include "platform/proc/tree.h"

namespace reckon {
namespace {

namespace fs = std::filesystem;
constexpr auto kPeriod = std::chrono::milliseconds(50);
// Falling free space shows when a count is due, unless others free as much meanwhile.
constexpr auto kLongestUncounted = std::chrono::seconds(10);
constexpr long kSlack = 8L << 20;  // In a full folder, an engine must still write its caches to start.
constexpr long kBlockBytes = 512;
constexpr long kLeastOfAnEntry = 4096;  // An empty file takes up an inode, and time to count.

// Files that have been deleted from the folders but are still open, as temporary ones often are.
long bytes_of_nameless_files(pid_t root, const std::vector<fs::path>& folders) {
  std::map<ino_t, long> sizes;
  for (const pid_t pid : descendants(root)) {
    std::error_code gone;
    for (fs::directory_iterator entry(fmt::format("/proc/{}/fd", pid), gone), end; entry != end;
         entry.increment(gone)) {
      const fs::path name = fs::read_symlink(entry->path(), gone);
      struct stat status {};
      if (std::ranges::any_of(folders, [&name](const fs::path& folder) { return is_within(name, folder); }) &&
          stat(entry->path().c_str(), &status) == 0 && status.st_nlink == 0)
        sizes[status.st_ino] = status.st_blocks * kBlockBytes;
    }
  }
  long bytes = 0;
  for (const auto& file : sizes) bytes += file.second;
  return bytes;
}

}  // namespace

DiskGuard::DiskGuard(pid_t root, std::vector<fs::path> folders, long disk_mb)
    : root_(root),
      folders_(std::move(folders)),
      limit_(disk_mb << 20),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

// Each kill comes a little late, so without this, call after call could still fill the disk.
bool DiskGuard::ends_all_at(long bytes) {
  if (bytes <= limit_ + std::max(limit_, 1L << 30)) return false;
  end(root_,
      fmt::format("the private folder {} holds {} MB, far past its limit of {} MB; have the server's user delete "
                  "files there, or raise [sandbox] disk_mb",
                  folders_[0].string(), bytes >> 20, limit_ >> 20));
  return true;
}

long DiskGuard::size(const std::stop_token& stop) const {
  long bytes = bytes_of_nameless_files(root_, folders_);
  for (const fs::path& folder : folders_) {
    std::error_code gone;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, gone), end;
         entry != end && !stop.stop_requested(); entry.increment(gone)) {
      if (struct stat status{}; lstat(entry->path().c_str(), &status) == 0)
        bytes += std::max<long>(status.st_blocks * kBlockBytes, kLeastOfAnEntry);
    }
  }
  return bytes;
}

long DiskGuard::free_space() const {
  long bytes = 0;
  std::error_code ignored;
  for (const fs::path& folder : folders_) bytes += static_cast<long>(fs::space(folder, ignored).free);
  return bytes;
}

void DiskGuard::end(pid_t victim, std::string reason) {
  const std::scoped_lock guard(lock_);
  reason_ = std::move(reason);
  kill(victim, SIGKILL);
}

std::string DiskGuard::take_reason() {
  const std::scoped_lock guard(lock_);
  return std::exchange(reason_, "");
}

void DiskGuard::run(const std::stop_token& stop) {
  std::mutex idle;
  std::unique_lock waiting(idle);
  long used = size(stop);
  if (ends_all_at(used)) return;
  long ceiling = std::max(limit_, used + kSlack);
  long free = free_space();
  auto counted = Clock::now();
  std::map<pid_t, long> written;
  while (!std::condition_variable_any().wait_for(waiting, stop, kPeriod, [&stop] { return stop.stop_requested(); })) {
    const long free_now = free_space();
    if (free_now == free || (free - free_now <= ceiling - used && Clock::now() - counted < kLongestUncounted)) continue;
    free = free_now;
    counted = Clock::now();
    const long before = std::exchange(used, size(stop));
    std::pair<long, pid_t> busiest;
    std::map<pid_t, long> now;
    for (const pid_t pid : descendants(root_)) {
      now[pid] = static_cast<long>(figure_of(pid, "io", "wchar:"));
      if (pid != root_) busiest = std::max(busiest, {now[pid] - written[pid], pid});
    }
    written = std::move(now);
    // The caller's other sandboxes share the folder, so a process is blamed only for a good part of the growth.
    if (used > ceiling && busiest.first > (used - before) / 4) {
      end(busiest.second,
          fmt::format("it filled the private folder past {} MB ([sandbox] disk_mb); delete files under ~",
                      limit_ >> 20));
    }
    if (ends_all_at(used)) return;
    ceiling = std::max(limit_, used > ceiling ? used + kSlack : std::min(ceiling, used + kSlack));
  }
}

}  // namespace reckon
