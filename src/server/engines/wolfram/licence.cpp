#include "server/engines/wolfram/licence.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/text.h"
#include "platform/sandbox.h"

namespace reckon::wolfram {
namespace {

namespace fs = std::filesystem;
constexpr std::string_view kFolderVariables =
    "WOLFRAM_BASE WOLFRAM_USERBASE MATHEMATICA_BASE MATHEMATICA_USERBASE WOLFRAMENGINE_BASE WOLFRAMENGINE_USERBASE";
constexpr std::string_view kFlagVariables = "WOLFRAMINIT MATHINIT MATHKERNELINIT";  // As "-pwfile /path/mathpass".
constexpr std::string_view kUsualFolders = ".Wolfram .WolframEngine .Mathematica .WolframDesktop";

void show_folder(Confinement& confinement, const fs::path& folder) {
  confinement.read.push_back(folder);
  confinement.write.push_back(folder / "Licensing");
}

}  // namespace

void show_licence(Confinement& confinement, std::vector<std::string>& variables) {
  for (const std::string& name : split(std::string(kFolderVariables) + " " + std::string(kFlagVariables), ' ')) {
    std::string value = environment(name);
    if (value.empty()) continue;
    variables.push_back(fmt::format("{}={}", name, value));
    if (is_word_of(name, kFolderVariables) && value.starts_with('/')) show_folder(confinement, value);
    std::erase_if(value, [](char c) { return c == '"' || c == '\''; });
    if (const size_t flag = value.find("-pwfile /"); flag != std::string::npos) {
      const size_t path = value.find('/', flag);
      confinement.read.emplace_back(trim(value.substr(path, value.find(" -", path) - path)));
    }
  }
  if (confinement.off) return;
  make_private_folder(confinement.home);
  for (const std::string& name : split(kUsualFolders, ' ')) {
    if (!is_there(home_folder() / name)) continue;
    show_folder(confinement, home_folder() / name);
    std::error_code is_there_already;
    fs::create_directory_symlink(home_folder() / name, confinement.home / name, is_there_already);
  }
}

bool mentions_licence(std::string_view printed) {
  const std::string text = lower_case(printed);
  return std::ranges::any_of(split("password,licens,activat,wolfram id", ','),
                             [&text](const std::string& word) { return text.find(word) != std::string::npos; });
}

}  // namespace reckon::wolfram
