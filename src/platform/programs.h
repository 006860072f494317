// Finds the user's own programs, with a bare PATH too. It starts none of them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reckon {

// The first name that is a program on PATH, in the system's folders or in a folder that matches one of the patterns.
// A name with a slash is a path. Empty if there is none.
std::filesystem::path find_program(const std::vector<std::string>& names, const std::vector<std::string>& patterns);

std::vector<char*> c_strings(std::vector<std::string>& words);  // With a null at the end, as exec takes them.

std::vector<std::string> python_environments();  // Patterns for the usual bin folders of conda, pipx and uv.

// If not, it may be a wrapper for an interpreter elsewhere, and only running it tells where.
bool lies_in_its_installation(const std::filesystem::path& launcher);
// What a sandbox must show for the programs to run: each one, or the installation that holds it and the Python under
// that. Never the home folder.
std::vector<std::filesystem::path> installations_of(const std::vector<std::filesystem::path>& programs);

}  // namespace reckon
