#include "base/environment.h"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

namespace reckon {
namespace {

std::filesystem::path named_or(const char* variable, const char* below_home) {
  const std::filesystem::path named = environment(variable);
  return named.is_absolute() ? named : home_folder() / below_home;
}

}  // namespace

std::string environment(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

std::filesystem::path home_folder() {
  if (const std::string named = environment("HOME"); named.starts_with('/')) return named;
  const passwd* user = getpwuid(geteuid());
  return user != nullptr ? user->pw_dir : "/nonexistent";
}

std::filesystem::path config_folder() { return named_or("XDG_CONFIG_HOME", ".config"); }
std::filesystem::path state_folder() { return named_or("XDG_STATE_HOME", ".local/state") / "reckon"; }

}  // namespace reckon
