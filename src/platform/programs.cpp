#include "platform/programs.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "base/environment.h"
#include "base/files.h"
#include "base/text.h"
#include "platform/glob.h"

namespace reckon {
namespace {

namespace fs = std::filesystem;

bool is_program(const fs::path& path) {
  std::error_code unreachable;
  return access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path, unreachable);
}

bool is_installation(const fs::path& folder) {
  for (const char* mark : {"conda-meta", "pyvenv.cfg", "src/sage", "SystemFiles"}) {
    if (is_there(folder / mark)) return true;
  }
  return !matching(folder / "lib/python3*/os.py").empty();
}

// The folder of the installation that holds the file, or nothing.
fs::path folder_of_installation(const fs::path& file) {
  constexpr int kDeepest = 5;  // Wolfram's kernel is four folders down.
  fs::path folder = file.parent_path();
  for (int up = 0; up < kDeepest && !is_within(resolved(home_folder()), folder); ++up, folder = folder.parent_path()) {
    if (is_installation(folder)) return folder;
  }
  return {};
}

void add_installation(const fs::path& program, std::vector<fs::path>& paths) {
  // A virtual environment's Python is a link that leads out of it, so the path counts as well as where it leads.
  for (const fs::path& form : {program, resolved(program)}) {
    const fs::path folder = folder_of_installation(form);
    const fs::path& shown = folder.empty() ? form : folder;
    if (std::ranges::count(paths, shown) > 0) continue;
    paths.push_back(shown);
    if (folder.empty() && is_within(form, home_folder() / ".local/bin")) paths.push_back(home_folder() / ".local/lib");
    if (folder.empty() || !is_there(folder / "pyvenv.cfg")) continue;
    std::ifstream settings(folder / "pyvenv.cfg");
    for (std::string line; std::getline(settings, line);) {
      if (line.starts_with("home = ")) add_installation(fs::path(line.substr(7)) / "python3", paths);
    }
  }
}

}  // namespace

fs::path find_program(const std::vector<std::string>& names, const std::vector<std::string>& patterns) {
  const std::vector<std::string> folders = split(environment("PATH") + ":/usr/local/bin:/usr/bin:/bin", ':');
  for (const std::string& name : names) {
    if (name.find('/') != std::string::npos) return is_program(name) ? fs::absolute(name) : fs::path();
    for (const fs::path folder : folders) {
      if (folder.is_absolute() && is_program(folder / name)) return folder / name;
    }
    for (const std::string& pattern : patterns) {
      for (const fs::path& found : matching(fs::path(pattern) / name)) {
        if (is_program(found)) return found;
      }
    }
  }
  return {};
}

std::vector<char*> c_strings(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

std::vector<std::string> python_environments() {
  const std::string home = home_folder();
  const std::string condas =
      "{miniforge3,mambaforge,miniconda3,anaconda3,micromamba,.micromamba,.conda,conda,.local/share/mamba}";
  return {home + "/.local/bin", home + "/" + condas + "/{envs/*/,}bin", "/opt/" + condas + "/{envs/*/,}bin",
          home + "/.pixi/envs/*/bin"};
}

bool lies_in_its_installation(const fs::path& launcher) {
  const fs::path folder = folder_of_installation(resolved(launcher));
  // /usr/local/bin is where wrappers are put, and is no part of the Python that is installed above it.
  return !folder.empty() && resolved(launcher).parent_path() != "/usr/local/bin";
}

std::vector<fs::path> installations_of(const std::vector<fs::path>& programs) {
  std::vector<fs::path> paths;
  for (const fs::path& program : programs) {
    if (is_program(program)) add_installation(program, paths);
  }
  std::erase_if(paths, [](const fs::path& path) { return is_within(path, "/usr") || is_within(path, "/bin"); });
  return paths;
}

}  // namespace reckon
