// The three interpreters, and all that differs between them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reckon::wolfram {

struct Profile {
  std::string name;
  std::string caution;  // For the tool's description.
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  std::string set_up;  // Statements, each ending in a semicolon.
  std::string image;   // A function from a value to SVG, or to a PNG in base64. Anything but a string means "cannot".

  bool is_licensed = false;
  bool is_reusable = true;       // Whether a process can be cleared for the next call.
  bool is_interruptible = true;  // Whether TimeConstrained stops a running evaluation.
};

struct Installation {
  std::filesystem::path program;  // Empty if there is none.
  const Profile* profile = nullptr;
  std::vector<std::filesystem::path> folders = {};  // What a sandbox must show, once the pool has found that out.
};

// Of `named`, $WOLFRAM_KERNEL, PATH and the usual folders: the real kernel first, then Mathics3, then Woxi.
Installation find_kernel(const std::string& named);

}  // namespace reckon::wolfram
