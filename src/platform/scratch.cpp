#include "platform/scratch.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include "base/environment.h"
#include "base/failure.h"

namespace reckon {
namespace {

namespace fs = std::filesystem;

// Another user may have put something of that name in /tmp.
int open_own(const fs::path& folder) {
  const int opened = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  struct stat status {};
  if (opened < 0 || (fstat(opened, &status) == 0 && status.st_uid == geteuid() && (status.st_mode & 077U) == 0))
    return opened;
  close(opened);
  return -1;
}

}  // namespace

void remove_tree(const fs::path& folder) {
  std::error_code error;
  if (fs::remove_all(folder, error); !error) return;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (fs::is_directory(entry->symlink_status(error)))
      fchmodat(AT_FDCWD, entry->path().c_str(), 0700, AT_SYMLINK_NOFOLLOW);
  }
  fs::remove_all(folder, error);
}

fs::path Scratch::of_all_servers() {
  constexpr size_t kLongestBase = 50;  // A socket's whole path has at most 107 bytes.
  const std::string base = environment("TMPDIR");
  return fs::path(base.starts_with('/') && base.size() <= kLongestBase ? base : "/tmp") /
         fmt::format("reckon-{}", geteuid());
}

Scratch::Scratch() {
  const int all = open_own(of_all_servers());
  if (all < 0) return;
  std::error_code error;
  if (flock(all, LOCK_EX | LOCK_NB) == 0) {
    for (const fs::directory_entry& entry : fs::directory_iterator(of_all_servers(), error)) {
      const int folder = open_own(entry.path());
      if (folder < 0) continue;
      if (flock(folder, LOCK_EX | LOCK_NB) == 0) remove_tree(entry.path());
      close(folder);
    }
  }
  close(all);
}

Scratch::~Scratch() {
  if (root_.empty()) return;
  remove_tree(root_);
  close(lock_);
}

fs::path Scratch::new_folder() {
  if (root_.empty()) {
    mkdir(of_all_servers().c_str(), 0700);
    const int all = open_own(of_all_servers());
    std::string name = (of_all_servers() / "XXXXXX").string();
    // The lock keeps another server from clearing the folder before it has a lock of its own.
    const bool made = all >= 0 && flock(all, LOCK_SH) == 0 && mkdtemp(name.data()) != nullptr &&
                      flock(lock_ = open_own(name), LOCK_EX) == 0;
    if (all >= 0) close(all);
    if (!made)
      fail(Fault::unable, "Cannot make a private folder in {}. Set TMPDIR to a writable one.",
           of_all_servers().string());
    root_ = fs::canonical(name);
  }
  fs::path folder = root_ / std::to_string(++count_);
  if (mkdir(folder.c_str(), 0700) != 0)
    fail(Fault::unable, "Cannot make {}: {}.", folder.string(), std::strerror(errno));
  return folder;
}

}  // namespace reckon
