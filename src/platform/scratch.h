// This server's temporary files, in a folder that only its user can enter.
#pragma once

#include <filesystem>

namespace reckon {

class Scratch {
 public:
  Scratch();  // Clears what servers that have since died left behind.
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  static std::filesystem::path of_all_servers();
  std::filesystem::path new_folder();

 private:
  std::filesystem::path root_;  // Made when first needed, and locked while this server lives.
  int lock_ = -1;
  size_t count_ = 0;
};

void remove_tree(const std::filesystem::path& folder);  // Whatever permissions were left in it.

}  // namespace reckon
