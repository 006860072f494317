// Each key of the config file, declared once: the reader, its errors and `reckon init` all come from this list.
#pragma once

#include <limits>
#include <variant>

#include "server/config/config.h"

namespace reckon {

// What a setting does in a file that is merely found in the working directory.
enum class IfFound : std::uint8_t {
  refused,  // Unless it changes nothing, it stops the start.
  taken,    // No value of it gives a caller more.
  lowers,   // A limit.
  narrows,  // It holds together with the user's own.
};

struct Setting {
  std::string section;  // With dots between its levels.
  std::string key;
  std::variant<std::string*, std::int64_t*, bool*, Config::Words*> target;
  std::string comment;
  Config::Words choices = {};  // Of a string, or of a list's items.
  IfFound if_found = IfFound::refused;
  std::int64_t least = 0;
  std::int64_t most = std::numeric_limits<std::int32_t>::max();
  std::int64_t zero_means = std::numeric_limits<std::int64_t>::max();  // For a limit.
};

// Roles, clients, gateways and engines' sandboxes have settings once the config has an entry for them.
std::vector<Setting> settings_of(Config& config);

}  // namespace reckon
