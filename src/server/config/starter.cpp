#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/failure.h"
#include "base/text.h"
#include "server/config/settings.h"

namespace reckon {
namespace {

std::string toml_value(const std::string* text) { return '"' + *text + '"'; }
std::string toml_value(const std::int64_t* number) { return std::to_string(*number); }
std::string toml_value(const bool* flag) { return *flag ? "true" : "false"; }
std::string toml_value(const Config::Words* list) {
  return list->empty() ? "[]" : "[\"" + join(*list, "\", \"") + "\"]";
}

}  // namespace

std::filesystem::path write_starter_config() {
  std::string text =
      "# Reckon's settings. Each shows its default; remove the # before one to change it.\n"
      "# Unless it is passed with --config, this file can only tighten the user's own config.\n";
  Config defaults;
  std::string section;
  for (const Setting& setting : settings_of(defaults)) {
    if (setting.section != section) text += fmt::format("\n[{}]\n", section = setting.section);
    const std::string value = std::visit([](const auto* target) { return toml_value(target); }, setting.target);
    text += fmt::format("# {}{}\n# {} = {}\n", setting.comment,
                        setting.if_found == IfFound::refused ? " Needs --config." : "", setting.key, value);
  }
  text += "# `reckon add-client NAME --role ROLE` prints a client and its role.\n";
  std::filesystem::path path = std::filesystem::absolute("reckon.toml");
  std::FILE* file = std::fopen(path.c_str(), "wx");
  if (file == nullptr && errno == EEXIST)
    fail(Fault::denied, "{} exists already, and was left as it is.", path.string());
  if (file == nullptr || std::fputs(text.c_str(), file) < 0 || std::fclose(file) != 0) {
    fail(Fault::unable, "Cannot write {}: {}.", path.string(), std::strerror(errno));
  }
  return path;
}

}  // namespace reckon
