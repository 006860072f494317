// What a user's engine may reach, and the bubblewrap command that holds it to that.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reckon {

using Paths = std::vector<std::filesystem::path>;

struct Confinement {
  bool off = false;
  std::filesystem::path home;       // The caller's private folder.
  std::filesystem::path workspace;  // Empty for the private folder.
  Paths read;
  Paths write;
  Paths hidden;     // Even inside those.
  Paths launchers;  // Like Reckon's own programs and the folders on PATH, they cannot be changed in the workspace.
  std::vector<std::string> environment;  // As NAME=value.
  bool network = false;
  long memory_mb = 0;
  long disk_mb = 0;
  std::string objection;  // To these settings themselves, if there is one.

  // Why this system cannot enforce it, and the remedy. Empty if it can. The first call tries it.
  std::string problem() const;
  void require_enforceable() const;  // Fails with `denied`.
  std::string summary() const;       // For a tool's description.
  // The setting that would allow what this error message says was refused. Empty if it looks like no denial.
  std::string advice(std::string_view error) const;

  std::vector<std::string> command_prefix() const;
  // For asking a launcher where its interpreter lies: every folder can be read, and only a new home written. No
  // caller's code or file may be run in it.
  Confinement for_locating(const std::filesystem::path& empty_folder) const;
};

// For `reckon doctor`: steps that are too long for Confinement::problem() to give. Empty if there are none.
std::string further_remedy(std::string_view problem);

}  // namespace reckon
