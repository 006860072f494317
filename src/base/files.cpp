#include "base/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <fstream>

#include "base/failure.h"

namespace reckon {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) { return access(path.c_str(), F_OK) == 0; }

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path steps = path.lexically_relative(folder);
  return !steps.empty() && *steps.begin() != "..";
}

fs::path resolved(const fs::path& path) {
  std::error_code unreachable;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), unreachable);
  return unreachable ? fs::absolute(path) : real;
}

std::vector<fs::path> links_leading_to(const fs::path& path) {
  constexpr size_t kMostLinks = 40;  // As in the kernel.
  std::vector<fs::path> links;
  std::vector<fs::path> unwalked = {fs::absolute(path)};
  for (size_t i = 0; i < unwalked.size() && links.size() < kMostLinks; ++i) {
    fs::path folder;
    for (const fs::path& step : fs::path(unwalked[i])) {
      std::error_code is_no_link;
      const fs::path target = fs::read_symlink(folder / step, is_no_link);
      if (!is_no_link) {
        links.push_back(folder / step);
        unwalked.push_back(folder / target);
      }
      folder = resolved(folder / step);
    }
  }
  return links;
}

std::string read_text_file(const fs::path& path, size_t largest) {
  std::ifstream file(path, std::ios::binary);
  if (!file || fs::is_directory(path)) fail(Fault::bad_input, "Cannot read the file {}.", path.string());
  std::string text;
  for (std::array<char, 16384> chunk{}; file && text.size() <= largest;) {
    text.append(chunk.data(), static_cast<size_t>(file.read(chunk.data(), chunk.size()).gcount()));
  }
  if (text.size() > largest) fail(Fault::bad_input, "{} is over {} MiB.", path.string(), largest >> 20U);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    fail(Fault::bad_input, "{}:1: the file is UTF-16. Save it as UTF-8.", path.string());
  }
  return text;
}

void replace_file(const fs::path& path, std::string_view text) {
  fs::path target = resolved(path);
  std::error_code ignored;
  // A link to a file that is not there yet stays a link.
  for (int links = 0; links < 40 && fs::is_symlink(target, ignored); ++links)
    target = resolved(target.parent_path() / fs::read_symlink(target, ignored));
  fs::create_directories(target.parent_path(), ignored);
  std::string draft = target.string() + ".XXXXXX";
  const int file = mkstemp(draft.data());
  struct stat before {};
  const bool is_new = stat(target.c_str(), &before) != 0;
  // Only root may give a file away, and only root needs to.
  const bool written = file >= 0 && (is_new || geteuid() != 0 || fchown(file, before.st_uid, before.st_gid) == 0) &&
                       (is_new || fchmod(file, before.st_mode) == 0) &&
                       write(file, text.data(), text.size()) == static_cast<ssize_t>(text.size()) && fsync(file) == 0 &&
                       rename(draft.c_str(), target.c_str()) == 0;
  const int error = errno;
  if (file >= 0) close(file);
  if (written) return;
  if (file >= 0) unlink(draft.c_str());
  fail(Fault::unable, "Cannot write {}: {}. It was left as it is.", path.string(), std::strerror(error));
}

}  // namespace reckon
