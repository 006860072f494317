#include "process/disk_guard.h"

#include <sys/stat.h>

#include <condition_variable>
#include <csignal>
#include <map>
#include <utility>

#include "base/budget.h"
#include "process/tree.h"

namespace reckon {
namespace {

namespace fs = std::filesystem;
constexpr auto kPeriod = std::chrono::milliseconds(50);
// Falling free space shows when a count is due, unless others free as much meanwhile.
constexpr auto kLongestUncounted = std::chrono::seconds(10);
constexpr long kSlack = 8L << 20;  // In a full folder, an engine must still write its caches to start.
constexpr long kBlockBytes = 512;

}  // namespace

DiskGuard::DiskGuard(pid_t root, std::vector<fs::path> folders, long disk_mb)
    : root_(root), folders_(std::move(folders)), limit_(disk_mb << 20), size_(size()) {
  if (size_ > last_straw()) {
    fail(
        Fault::too_large,
        "The private folder {} holds {} MB, far past its limit of {} MB. Have the server's user delete files there, or "
        "raise [sandbox] disk_mb.",
        folders_[0].string(), size_ >> 20, disk_mb);
  }
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

// Each kill comes a little late, so without this, call after call could still fill the disk.
long DiskGuard::last_straw() const { return limit_ + std::max(limit_, 1L << 30); }

long DiskGuard::size() const {
  long bytes = 0;
  for (const fs::path& folder : folders_) {
    std::error_code gone;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, gone), end;
         entry != end; entry.increment(gone)) {
      if (struct stat status{}; lstat(entry->path().c_str(), &status) == 0) bytes += status.st_blocks * kBlockBytes;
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

void DiskGuard::end(pid_t victim) {
  const std::scoped_lock guard(lock_);
  reason_ =
      fmt::format("it filled the private folder past {} MB ([sandbox] disk_mb); delete files under ~", limit_ >> 20);
  kill(victim, SIGKILL);
}

std::string DiskGuard::take_reason() {
  const std::scoped_lock guard(lock_);
  return std::exchange(reason_, "");
}

void DiskGuard::run(const std::stop_token& stop) {
  std::mutex idle;
  std::unique_lock waiting(idle);
  long ceiling = std::max(limit_, size_ + kSlack);
  long free = free_space();
  auto counted = Clock::now();
  std::map<pid_t, long> written;
  while (!std::condition_variable_any().wait_for(waiting, stop, kPeriod, [&stop] { return stop.stop_requested(); })) {
    const long free_now = free_space();
    if (free_now == free || (free - free_now <= ceiling - size_ && Clock::now() - counted < kLongestUncounted))
      continue;
    free = free_now;
    counted = Clock::now();
    const long before = std::exchange(size_, size());
    std::pair<long, pid_t> busiest;
    std::map<pid_t, long> now;
    for (const pid_t pid : descendants(root_)) {
      now[pid] = static_cast<long>(figure_of(pid, "io", "wchar:"));
      if (pid != root_) busiest = std::max(busiest, {now[pid] - written[pid], pid});
    }
    written = std::move(now);
    // The caller's other sandboxes share the folder, so a process is blamed only for a good part of the growth.
    if (size_ > ceiling && busiest.first > (size_ - before) / 4) end(busiest.second);
    if (size_ > last_straw()) return end(root_);
    ceiling = std::max(limit_, size_ > ceiling ? size_ + kSlack : std::min(ceiling, size_ + kSlack));
  }
}

}  // namespace reckon
