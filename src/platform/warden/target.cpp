#include "platform/warden/target.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/magic.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "base/files.h"
#include "platform/proc/tree.h"

namespace reckon::warden {
namespace {

constexpr int kMostLinks = 40;          // As in the kernel.
constexpr size_t kSmallestPage = 4096;  // A read must not cross into a page that may be missing.

std::string link_text(int folder, const char* name) {
  std::array<char, PATH_MAX> text;
  const auto size = static_cast<size_t>(checked(readlinkat(folder, name, text.data(), text.size())));
  if (size == text.size()) throw Refusal{ENAMETOOLONG};
  return {text.data(), size};
}

}  // namespace

long checked(long result) {
  if (result < 0) throw Refusal{errno};
  return result;
}

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

std::string Descriptor::link() const { return fmt::format("/proc/self/fd/{}", number_); }
std::filesystem::path Descriptor::path() const { return link_text(AT_FDCWD, link().c_str()); }

mode_t Descriptor::type() const {
  struct stat status {};
  checked(fstat(number_, &status));
  return status.st_mode & S_IFMT;
}

bool is_of_the_warden(const std::filesystem::path& path) {
  if (!path.native().starts_with("/proc/")) return false;
  return is_there("/proc/self/task" / *std::next(path.begin(), 2));
}

void Target::copy(std::uint64_t address, void* to, size_t size) const {
  const iovec local{to, size};
  const iovec remote{reinterpret_cast<void*>(address), size};  // NOLINT(performance-no-int-to-ptr): another's address.
  if (checked(process_vm_readv(thread_, &local, 1, &remote, 1, 0)) != static_cast<long>(size)) throw Refusal{EFAULT};
}

std::string Target::text_at(std::uint64_t address) const {
  std::string text;
  while (text.find('\0') == std::string::npos) {
    const size_t known = text.size();
    if (known >= PATH_MAX) throw Refusal{ENAMETOOLONG};
    text.resize(known + kSmallestPage - (address + known) % kSmallestPage);
    copy(address + known, &text[known], text.size() - known);
  }
  text.resize(text.find('\0'));
  return text;
}

pid_t Target::process() const { return static_cast<pid_t>(figure_of(thread_, "status", "Tgid:")); }
void Target::adopt_umask() const { umask(static_cast<mode_t>(figure_of(thread_, "status", "Umask:", 8))); }

bool Target::has_signal() const {
  const auto mask = [this](const char* label) { return figure_of(thread_, "status", label, 16); };
  return ((mask("SigPnd:") | mask("ShdPnd:")) & ~mask("SigBlk:")) != 0;
}

Descriptor Target::folder(int number) const {
  const std::string link =
      number == AT_FDCWD ? fmt::format("/proc/{}/cwd", thread_) : fmt::format("/proc/{}/fd/{}", thread_, number);
  Descriptor opened(open(link.c_str(), O_PATH));
  if (!opened.is_open()) throw Refusal{errno == ENOENT ? EBADF : errno};
  return opened;
}

Descriptor Target::socket(int number) const {
  const Descriptor owner(checked(syscall(SYS_pidfd_open, process(), 0)));
  return Descriptor(checked(syscall(SYS_pidfd_getfd, owner.number(), number, 0)));
}

// The kernel would take /proc/self for the warden, so no link is left for it to follow.
Entry Target::follow_link(Entry link) {
  if (++links_ > kMostLinks) throw Refusal{ELOOP};
  struct statfs system {};
  checked(fstatfs(link.object.number(), &system));
  if (system.f_type == PROC_SUPER_MAGIC) {
    if (link.name == "self") return walk(link.folder, std::to_string(process()), true);
    if (link.name == "thread-self") return walk(link.folder, fmt::format("{}/task/{}", process(), thread_), true);
    const std::filesystem::path folder = link.folder.path();
    if (is_of_the_warden(folder)) throw Refusal{EACCES};
    // Below a process, a link leads straight to an open file, and its text may name nothing.
    if (folder != "/proc") {
      link.object = Descriptor(checked(openat(link.folder.number(), link.name.c_str(), O_PATH)));
      return link;
    }
  }
  return walk(link.folder, link_text(link.object.number(), ""), true);
}

Entry Target::walk(const Descriptor& start, std::string path, bool follow) {
  if (path.empty()) throw Refusal{ENOENT};
  const bool ends_in_slash = path.ends_with('/');
  path.erase(path.find_last_not_of('/') + 1);
  if (path.empty()) path = "/.";
  const size_t name_at = path.rfind('/') + 1;
  const std::string above = name_at == 0 ? "." : path.substr(0, name_at);
  open_how how{.flags = O_PATH | O_DIRECTORY, .resolve = RESOLVE_NO_SYMLINKS};
  Entry entry{Descriptor(syscall(SYS_openat2, start.number(), above.c_str(), &how, sizeof how)), path.substr(name_at),
              Descriptor()};
  if (!entry.folder.is_open() && errno != ELOOP) throw Refusal{errno};
  if (!entry.folder.is_open()) entry.folder = walk(start, above, true).object;
  if (!entry.folder.is_open()) throw Refusal{ENOENT};
  entry.object = Descriptor(openat(entry.folder.number(), entry.name.c_str(), O_PATH | O_NOFOLLOW));
  if (!entry.object.is_open() && errno != ENOENT) throw Refusal{errno};
  if (follow && entry.object.is_open() && entry.object.type() == S_IFLNK) entry = follow_link(std::move(entry));
  entry.ends_in_slash |= ends_in_slash;
  if (follow && ends_in_slash && entry.object.is_open() && entry.object.type() != S_IFDIR) throw Refusal{ENOTDIR};
  return entry;
}

Entry Target::find(int start, const std::string& path, bool follow) {
  return walk(path.starts_with('/') ? Descriptor() : folder(start), path, follow);
}

Descriptor Target::object(int start, const std::string& path, int at_flags) {
  if (path.empty() && (at_flags & AT_EMPTY_PATH) != 0) return folder(start);
  Descriptor found = find(start, path, (at_flags & AT_SYMLINK_NOFOLLOW) == 0 || path.ends_with('/')).object;
  if (!found.is_open()) throw Refusal{ENOENT};
  return found;
}

}  // namespace reckon::warden
