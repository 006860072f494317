#include "server/config/found.h"

#include <algorithm>

#include "base/failure.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"
#include "server/config/settings.h"

namespace reckon {
namespace {

[[noreturn]] void refuse(const Config& found, const std::string& path) {
  found.refuse(path, fmt::format("a file that is merely found here cannot set this '{}'. If you trust it, pass it with "
                                 "--config.",
                                 path.substr(path.rfind('.') + 1)));
}

void lower(const Setting& own, std::int64_t wanted, const Config& found, const std::string& path) {
  std::int64_t& value = *std::get<std::int64_t*>(own.target);
  const auto size = [&own](std::int64_t number) { return number == 0 ? own.zero_means : number; };
  if (size(wanted) <= size(value)) {
    value = wanted;
    return;
  }
  log_line(fmt::format("{}:{}: '{}' stays {}, since only a file passed with --config can raise it", found.file.string(),
                       found.lines.at(path), own.key, value));
}

// Each engine's own section beats [sandbox], in either file, so the two are compared engine by engine.
void tighten_sandbox(Config& config, const Config& found, const std::string& engine) {
  Config::Sandbox own = config.sandbox_of(engine);
  const Config::Sandbox wanted = found.sandbox_of(engine);
  const auto set_at = [&](const std::string& key) {
    const std::string inner = fmt::format("sandbox.{}.{}", engine, key);
    return found.lines.contains(inner) ? inner : found.lines.contains("sandbox." + key) ? "sandbox." + key : "";
  };
  const auto take = [&](const char* key, auto member, bool is_tighter) {
    if (set_at(key).empty()) return;
    if (!is_tighter) refuse(found, set_at(key));
    own.*member = wanted.*member;
  };
  const auto is_part = [](const Config::Words& part, const Config::Words& whole) {
    return std::ranges::all_of(part, [&whole](const std::string& word) { return std::ranges::count(whole, word) > 0; });
  };
  if (!wanted.mode.empty()) {
    // The default is never looser than "workspace", and on HTTP it is tighter.
    const bool is_default = own.mode.empty() && wanted.mode == "workspace";
    const bool is_tighter = wanted.mode == "strict" || wanted.mode == own.mode || own.mode == "off";
    if (!is_default) take("mode", &Config::Sandbox::mode, is_tighter);
  }
  const Config::Words own_read = own.read;
  take("read", &Config::Sandbox::read, is_part(wanted.read, own.read));
  // Inside a writable folder, such an entry is what keeps code from writing.
  for (const std::string& entry : own_read) {
    const auto lies_in = [&](const std::string& folder) {
      return is_within(resolved(config.path_of(entry)), resolved(config.path_of(folder)));
    };
    if (!is_part({entry}, own.read) && (lies_in(config.directory) || std::ranges::any_of(own.write, lies_in)))
      own.read.push_back(entry);
  }
  take("write", &Config::Sandbox::write, is_part(wanted.write, own.write));
  take("env", &Config::Sandbox::env, is_part(wanted.env, own.env));
  take("network", &Config::Sandbox::network, own.network || !wanted.network);
  take("disk_mb", &Config::Sandbox::disk_mb, wanted.disk_mb <= own.disk_mb);
  if (wanted.memory_mb > 0)
    take("memory_mb", &Config::Sandbox::memory_mb, wanted.memory_mb <= config.sandbox_memory_mb(own));
  config.engine_sandboxes[engine] = own;
}

}  // namespace

void lay_over(Config& config, Config found) {
  const std::vector<Setting> own_settings = settings_of(config);
  for (const Setting& wanted : settings_of(found)) {
    const std::string path = wanted.section + "." + wanted.key;
    if (!found.lines.contains(path) || wanted.if_found == IfFound::narrows) continue;
    const auto own = std::ranges::find_if(own_settings, [&wanted](const Setting& other) {
      return other.section == wanted.section && other.key == wanted.key;
    });
    if (own == own_settings.end() || wanted.section.starts_with("auth.")) refuse(found, path);
    const auto apply = [&]<typename Value>(Value* target) {
      const Value& value = *std::get<Value*>(wanted.target);
      if (wanted.if_found == IfFound::refused && value != *target) refuse(found, path);
      if (wanted.if_found == IfFound::taken) *target = value;
      if constexpr (std::is_same_v<Value, std::int64_t>) {
        if (wanted.if_found == IfFound::lowers) lower(*own, value, found, path);
      }
    };
    std::visit(apply, own->target);
  }
  for (const std::string& engine : split(kEngines, ' ')) tighten_sandbox(config, found, engine);
  config.found = std::make_shared<const Config>(std::move(found));
}

}  // namespace reckon
