#include "platform/meter.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <fstream>

#include "platform/proc/tree.h"

namespace reckon {
namespace {

struct Use {
  long share_kb = 0;
  long own_kb = 0;
};

Use exact_use(pid_t pid) {
  Use use;
  std::ifstream file(fmt::format("/proc/{}/smaps_rollup", pid));
  if (!file) return {resident_kb(pid), resident_kb(pid)};
  for (std::string word; file >> word;) {
    if (word == "Pss:") file >> use.share_kb;
    if (word == "Private_Dirty:") file >> use.own_kb;
  }
  return use;
}

long tmpfs_kb(pid_t inside) {
  long kb = 0;
  for (const char* folder : {"/tmp", "/dev/shm"}) {
    const std::string path = fmt::format("/proc/{}/root{}", inside, folder);
    struct stat theirs {};
    struct stat ours {};
    struct statvfs space {};
    // While it is being set up, the sandbox still sees the machine's own.
    if (stat(path.c_str(), &theirs) != 0 || (stat(folder, &ours) == 0 && ours.st_dev == theirs.st_dev)) continue;
    if (statvfs(path.c_str(), &space) == 0) kb += (space.f_blocks - space.f_bfree) * space.f_frsize >> 10U;
  }
  return kb;
}

}  // namespace

void Meter::estimate() {
  processes_ = descendants(root_);
  std::map<pid_t, long> now;
  long grown_kb = 0;
  resident_kb_ = 0;
  for (const pid_t pid : processes_) {
    resident_kb_ += now[pid] = reckon::resident_kb(pid);
    grown_kb += std::max(0L, now[pid] - last_kb_[pid]);
  }
  last_kb_ = std::move(now);
  pages_kb_ = std::min(pages_kb_ + grown_kb, resident_kb_);
  growth_kb_ += grown_kb - growth_kb_ / 8;
  files_kb_ = has_tmpfs_ ? tmpfs_kb(processes_.back()) : 0;
}

void Meter::count() {
  std::pair<long, pid_t> most = {0, root_};
  pages_kb_ = 0;
  for (const pid_t pid : processes_) {
    const Use use = exact_use(pid);
    pages_kb_ += use.share_kb;
    most = std::max(most, {use.own_kb, pid});
  }
  greediest_ = most.second;
}

}  // namespace reckon
