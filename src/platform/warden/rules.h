// What sandboxed code may not touch in its workspace: the entries that hold secrets, or that other programs obey.
#pragma once

#include <filesystem>
#include <vector>

namespace reckon::warden {

// Every path is absolute and without links.
struct Rules {
  using Path = std::filesystem::path;

  Path workspace;
  std::vector<Path> sealed;  // Closed whatever they are called.
  std::vector<Path> frozen;  // Closed only to writing.
  // Those of these that are themselves closed open, with all that is below them.
  std::vector<Path> readable;
  std::vector<Path> writable;

  bool is_closed(const Path& path, bool to_writing) const;  // Before `readable` and `writable` are heeded.
  bool allows(const Path& path, bool writing) const;
  // A folder above the workspace or a listed path. Moving or replacing it would change what that path means.
  bool is_pinned(const Path& path) const;
  // A link that is closed, as .env or a Git hook may be, closes what it leads to. This looks three levels down.
  void seal_targets_of_links();
};

}  // namespace reckon::warden
