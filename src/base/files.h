#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reckon {

bool is_there(const std::filesystem::path& path);  // False, too, where it cannot be reached.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);  // Or is the folder.
std::filesystem::path resolved(const std::filesystem::path& path);                       // Absolute, and without links.
// Each symbolic link that is followed on the way to the path, with no link in its own.
std::vector<std::filesystem::path> links_leading_to(const std::filesystem::path& path);

// Fails with bad_input if it cannot be read, is UTF-16 or is larger than `largest`.
std::string read_text_file(const std::filesystem::path& path, size_t largest);
// Makes the folders, follows a link, and keeps the file's permissions. A reader sees the old text or the new.
void replace_file(const std::filesystem::path& path, std::string_view text);

}  // namespace reckon
