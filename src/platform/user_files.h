// The files that the server itself may read for a caller: the user's data, as far as that caller's sandbox shows it.
//
// A path is walked one name at a time, from a folder that is held open, and the kernel follows no link. So the file
// that is read is the one whose place was checked, whatever is renamed meanwhile. Nothing is told of what lies outside,
// not even whether it exists. All of this blocks, and touches no shared state.
#pragma once

#include <sys/stat.h>

#include <chrono>

#include "platform/confinement.h"
#include "platform/warden/target.h"

namespace reckon {

// Tells two states of a file or folder apart. All zeros for one that is not there.
struct FileVersion {
  using Time = std::chrono::system_clock::time_point;

  std::uint64_t inode = 0;
  std::int64_t size = 0;
  Time changed = {};

  bool operator==(const FileVersion&) const = default;
  // Timestamps are coarse, so a change soon after another can leave the version as it was. After this time none can.
  Time settled() const;
};

class UserFile {
 public:
  // A relative path starts where the caller's code would, and ~ is that code's home. Fails with `denied` or not_found.
  UserFile(const Confinement& confinement, std::string path);

  const FileVersion& version() const { return version_; }
  std::string read() const;  // Fails with `unable` if it has grown or shrunk since it was opened.

 private:
  std::string path_;
  warden::Descriptor file_;
  FileVersion version_;
};

std::optional<FileVersion> version_of(const Confinement& confinement, const std::string& path);  // Nothing if denied.

}  // namespace reckon
