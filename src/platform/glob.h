#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reckon {

// The paths that match, as in a shell and with braces. The newest version comes first.
std::vector<std::filesystem::path> matching(const std::string& pattern);

}  // namespace reckon
