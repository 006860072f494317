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
  // Those of these that are themselves closed open, with all that is below them.
  std::vector<Path> readable;
  std::vector<Path> writable;

  bool is_closed(const Path& path, bool to_writing) const;  // Before `readable` and `writable` are heeded.
  bool allows(const Path& path, bool writing) const;
  // A folder above one of the listed paths. Replacing it would change what that path means.
  bool is_pinned(const Path& path) const;
};

}  // namespace reckon::warden
