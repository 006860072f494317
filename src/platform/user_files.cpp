#include "platform/user_files.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstring>
#include <deque>

#include "base/environment.h"
#include "base/failure.h"
#include "base/files.h"
#include "base/text.h"
#include "platform/warden/rules.h"

namespace reckon {
namespace {

namespace fs = std::filesystem;

// Where a caller's data may lie. Every path is absolute and without links.
class DataFolders {
 public:
  explicit DataFolders(const Confinement& confinement) : confinement_(confinement), sealed_(confinement.hidden) {
    for (const Paths* listed : {&confinement.read, &confinement.write})
      roots_.insert(roots_.end(), listed->begin(), listed->end());
    roots_.push_back(confinement.home);
    if (!confinement.workspace.empty()) roots_.push_back(confinement.workspace);
    if (confinement.off) roots_.emplace_back("/");
    sealed_.insert(sealed_.end(), {"/proc", "/sys"});  // Their files look regular, and tell of the server.
  }

  // As in the sandbox, what a hidden link in the workspace leads to is closed too.
  void seal_targets_of_links() {
    if (confinement_.off || confinement_.workspace.empty()) return;
    warden::Rules rules{confinement_.workspace};
    rules.seal_targets_of_links();
    sealed_.insert(sealed_.end(), rules.sealed.begin(), rules.sealed.end());
  }

  // The innermost folder that holds the path decides, so the private folder is open although the state folder is not.
  const fs::path* root_of(const fs::path& path) const {
    const fs::path* innermost = nullptr;
    for (const fs::path& root : roots_) {
      if (is_within(path, root) && (innermost == nullptr || is_within(root, *innermost))) innermost = &root;
    }
    return innermost;
  }

  bool shows(const fs::path& path) const {
    const fs::path* root = root_of(path);
    if (root == nullptr) return false;
    const auto seals = [&](const fs::path& sealed) { return is_within(path, sealed) && is_within(sealed, *root); };
    const auto is_closed = [](const fs::path& name) { return name != "." && is_private_name(name); };
    return std::ranges::none_of(sealed_, seals) && std::ranges::none_of(path.lexically_relative(*root), is_closed);
  }

  bool is_on_the_way(const fs::path& folder) const {
    return std::ranges::any_of(roots_, [&folder](const fs::path& root) { return is_within(root, folder); });
  }

  static bool is_private_name(const fs::path& name) {
    return name.native().starts_with('.') || is_word_of(lower_case(name.native()), "reckon.toml mma_mcp.toml");
  }

  fs::path absolute(const std::string& path) const {
    if (path.starts_with("~/")) return (confinement_.off ? home_folder() : confinement_.home) / path.substr(2);
    return (confinement_.workspace.empty() ? confinement_.home : confinement_.workspace) / path;
  }

 private:
  const Confinement& confinement_;
  Paths roots_;
  Paths sealed_;
};

struct Reached {
  enum class End : std::uint8_t { found, missing, outside, closed };

  End end;
  warden::Descriptor entry = warden::Descriptor();  // Only a handle on it: a FIFO or a device has not been opened.
  fs::path place = {};
};

warden::Descriptor entry_in(int folder, const fs::path& name) {
  return warden::Descriptor(openat(folder, name.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
}

fs::path target_of_link(const warden::Descriptor& link) {
  std::array<char, PATH_MAX> target{};
  const ssize_t size = readlinkat(link.number(), "", target.data(), target.size());
  return std::string(target.data(), static_cast<size_t>(std::max<ssize_t>(size, 0)));
}

Reached walk_to(const DataFolders& folders, const std::string& path) {
  using End = Reached::End;
  constexpr int kMostLinks = 40;  // As in the kernel.
  if (path.size() >= PATH_MAX || path.find('\0') != std::string::npos) return {End::missing};
  const fs::path whole = folders.absolute(path);
  std::deque<fs::path> names(whole.begin(), whole.end());
  std::vector<warden::Descriptor> trail;  // One for each name of `place`.
  fs::path place;
  for (int links = 0; !names.empty();) {
    const fs::path name = names.front();
    names.pop_front();
    if (name == "/") {
      trail.clear();
      trail.push_back(entry_in(AT_FDCWD, name));
      place = name;
    } else if (name == ".." && trail.size() > 1) {
      trail.pop_back();
      place = place.parent_path();
    }
    if (name == "/" || name == ".." || name == "." || name.empty()) continue;
    const fs::path next = place / name;
    const bool may_pass = folders.shows(next) || folders.is_on_the_way(next);
    if (!may_pass && folders.root_of(next) != nullptr) return {End::closed};
    warden::Descriptor entry = entry_in(trail.back().number(), name);
    // A link outside may lead in, as /home does on some systems.
    if (entry.is_open() && entry.type() == S_IFLNK) {
      if (++links > kMostLinks) return {End::outside};
      const fs::path target = target_of_link(entry);
      names.insert(names.begin(), target.begin(), target.end());
      continue;
    }
    if (!may_pass) return {End::outside};
    if (!entry.is_open()) return {End::missing};
    trail.push_back(std::move(entry));
    place = next;
  }
  if (!folders.shows(place)) return {End::outside};
  return {End::found, std::move(trail.back()), place};
}

FileVersion version_now(const warden::Descriptor& file) {
  struct stat status {};
  if (fstat(file.number(), &status) != 0) return {};
  // Unlike the time of modification, this one cannot be set back.
  const auto changed = std::chrono::seconds(status.st_ctim.tv_sec) + std::chrono::nanoseconds(status.st_ctim.tv_nsec);
  return {status.st_ino, status.st_size, FileVersion::Time(changed)};
}

}  // namespace

FileVersion::Time FileVersion::settled() const {
  using namespace std::chrono_literals;
  // The kernel's clock for files ticks at least every 10 ms. A file system that keeps no fractions may round to 2 s.
  return changed + (changed.time_since_epoch() % 1s == 0s ? 2000ms : 20ms);
}

UserFile::UserFile(const Confinement& confinement, std::string path) : path_(std::move(path)) {
  using End = Reached::End;
  if (!confinement.off && !confinement.objection.empty()) fail(Fault::denied, "{}.", confinement.objection);
  DataFolders folders(confinement);
  folders.seal_targets_of_links();
  const Reached reached = walk_to(folders, path_);
  const std::string start = confinement.workspace.empty() ? "your private folder" : confinement.workspace.string();
  if (reached.end == End::missing)
    fail(Fault::not_found, "There is no file \"{}\". A relative path starts at {}.", excerpt(path_), start);
  if (reached.end == End::outside) {
    fail(Fault::denied, "\"{}\" leads outside the folders that you may read. Copy it into {}, or ask for {}.",
         excerpt(path_), start, "its folder to be put in [sandbox] read");
  }
  if (reached.end == End::found && reached.entry.type() != S_IFREG)
    fail(Fault::denied, "\"{}\" is a folder, a pipe or a device. Name a regular file.", excerpt(path_));
  if (reached.end == End::closed || DataFolders::is_private_name(reached.place.filename()))
    fail(Fault::denied, "\"{}\" is hidden, or is Reckon's own config or state. Those are never read.", excerpt(path_));
  file_ = warden::Descriptor(open(reached.entry.link().c_str(), O_RDONLY | O_CLOEXEC));
  if (!file_.is_open()) fail(Fault::denied, "Cannot read \"{}\": {}.", excerpt(path_), std::strerror(errno));
  version_ = version_now(file_);
}

std::string UserFile::read() const {
  const auto size = static_cast<size_t>(version_.size);
  std::string bytes(size + 1, '\0');  // One more, to see the end.
  size_t taken = 0;
  while (taken < bytes.size()) {
    const ssize_t more = pread(file_.number(), &bytes[taken], bytes.size() - taken, static_cast<off_t>(taken));
    if (more == 0) break;
    if (more < 0 && errno != EINTR)
      fail(Fault::unable, "Cannot read \"{}\": {}.", excerpt(path_), std::strerror(errno));
    taken += static_cast<size_t>(std::max<ssize_t>(more, 0));
  }
  if (taken != size) fail(Fault::unable, "\"{}\" changed while it was read. Try again.", excerpt(path_));
  bytes.pop_back();
  return bytes;
}

std::optional<FileVersion> version_of(const Confinement& confinement, const std::string& path) {
  const Reached reached = walk_to(DataFolders(confinement), path);
  if (reached.end == Reached::End::missing) return FileVersion();
  return reached.end == Reached::End::found ? std::optional(version_now(reached.entry)) : std::nullopt;
}

}  // namespace reckon
