#include "server/config/config.h"

#include <toml++/toml.h>

#include <algorithm>

#include "base/environment.h"
#include "base/failure.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"
#include "platform/machine.h"
#include "server/config/found.h"
#include "server/config/settings.h"

namespace reckon {
namespace {

namespace fs = std::filesystem;
constexpr std::int64_t kLeastMemoryMb = 1024;  // Below it, not even a plain text of the largest size could be taken in.

class Reader {
 public:
  explicit Reader(const fs::path& path) {
    config_.file = fs::absolute(path);
    for (const std::string& engine : split(kEngines, ' ')) config_.engine_sandboxes[engine];
  }

  // Gives nothing for a pyproject.toml that has no table of ours.
  std::optional<Config> read() {
    const std::string text = read_text_file(config_.file, size_t{1} << 20U);
    const bool embedded = config_.file.filename() == "pyproject.toml";
    if (embedded && text.find("mma-mcp") == std::string::npos) return std::nullopt;
    toml::table document;
    try {
      document = toml::parse(without_byte_order_mark(text));
    } catch (const toml::parse_error& error) {
      refuse(error.source(), fmt::format("{}.", error.description()));
    }
    toml::table* root = embedded ? document["tool"]["mma-mcp"].as_table() : &document;
    if (root == nullptr) return std::nullopt;
    make_entries(*root);
    settings_ = settings_of(config_);
    read_table("", *root);
    inherit_sandboxes();
    if (config_.server.memory_mb != 0 && config_.server.memory_mb < kLeastMemoryMb)
      config_.refuse("server.memory_mb", fmt::format("'memory_mb' is at least {}, or 0.", kLeastMemoryMb));
    log_line("read the config " + config_.file.string());
    return config_;
  }

 private:
  [[noreturn]] void refuse(const toml::source_region& where, const std::string& problem) const {
    fail(Fault::bad_input, "{}:{}: {}", config_.file.string(), where.begin.line, problem);
  }

  void make_entries(toml::table& root) {
    const auto named = [&root](const char* kind, auto& entries) {
      const toml::table* table = root["auth"][kind].as_table();
      if (table == nullptr) return;
      for (const auto& entry : *table) entries[std::string(entry.first.str())];
    };
    named("roles", config_.auth.roles);
    named("clients", config_.auth.clients);
    if (const toml::array* list = root["sage"]["gateways"].as_array()) config_.sage.gateways.resize(list->size());
  }

  void inherit_sandboxes() {
    for (const Setting& general : settings_) {
      for (const Setting& own : settings_) {
        const bool inherits = general.section == "sandbox" && own.section.starts_with("sandbox.") &&
                              own.key == general.key && !config_.lines.contains(own.section + "." + own.key);
        if (inherits)
          std::visit([&](auto* target) { *target = *std::get<decltype(target)>(general.target); }, own.target);
      }
    }
  }

  // The keys and sections directly in a section.
  Config::Words members(const std::string& section) const {
    Config::Words names;
    if (section == "auth") names = {"roles", "clients"};
    if (section == "sage") names = {"gateways"};
    const std::string prefix = section.empty() ? "" : section + ".";
    for (const Setting& setting : settings_) {
      const std::string path = setting.section + "." + setting.key;
      if (!path.starts_with(prefix)) continue;
      const std::string name = path.substr(prefix.size(), path.find('.', prefix.size()) - prefix.size());
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    return names;
  }

  [[noreturn]] void refuse_unknown(const std::string& section, const toml::key& key) const {
    const Config::Words names = members(section);
    const auto other = std::ranges::find(settings_, key.str(), &Setting::key);
    const std::string advice =
        (other == settings_.end() ? "" : fmt::format(" It belongs under [{}].", other->section)) +
        did_you_mean(key, names);
    refuse(key.source(), section.empty() ? fmt::format("'{}' is not a section.{} The sections are [{}].", excerpt(key),
                                                       advice, join(names, "], ["))
                                         : fmt::format("unknown key '{}' in [{}].{} Its keys are {}.", excerpt(key),
                                                       section, advice, join(names, ", ")));
  }

  void read_table(const std::string& section, const toml::node& table) {
    if (!table.is_table()) refuse(table.source(), fmt::format("'{0}' must be a table, as in [{0}].", section));
    for (const auto& entry : *table.as_table()) {
      const toml::key& key = entry.first;
      const toml::node& node = entry.second;
      const std::string path = (section.empty() ? "" : section + ".") + std::string(key.str());
      config_.lines[path] = key.source().begin.line;
      const auto setting = std::ranges::find_if(
          settings_, [&](const Setting& known) { return known.section == section && known.key == key.str(); });
      if (setting != settings_.end()) {
        std::visit([&](auto* target) { assign(*setting, node, *target); }, setting->target);
        continue;
      }
      if (path == "sage.gateways") {
        if (!node.is_array()) refuse(node.source(), "'gateways' must be a list of {url, token_env, kernel_name}.");
        for (size_t i = 0; i < node.as_array()->size(); ++i)
          read_table(fmt::format("{}.{}", path, i), node.as_array()->at(i));
      } else if (is_word_of(section, "auth.roles auth.clients") ||
                 std::ranges::count(members(section), key.str()) > 0) {
        read_table(path, node);
      } else {
        refuse_unknown(section, key);
      }
    }
  }

  void assign(const Setting& setting, const toml::node& node, std::string& target) const {
    if (!node.is_string()) refuse(node.source(), fmt::format("'{}' must be a string in quotes.", setting.key));
    target = node.as_string()->get();
    if (!setting.choices.empty() && std::ranges::count(setting.choices, target) == 0) {
      refuse(node.source(),
             fmt::format("'{}' cannot be \"{}\".{} Its choices are \"{}\".", setting.key, excerpt(target),
                         did_you_mean(target, setting.choices), join(setting.choices, "\", \"")));
    }
  }

  void assign(const Setting& setting, const toml::node& node, std::int64_t& target) const {
    if (node.is_integer()) target = node.as_integer()->get();
    if (!node.is_integer() || target < setting.least || target > setting.most) {
      refuse(node.source(), fmt::format("'{}' must be a whole number from {} to {}, without quotes.", setting.key,
                                        setting.least, setting.most));
    }
  }

  void assign(const Setting& setting, const toml::node& node, bool& target) const {
    if (!node.is_boolean())
      refuse(node.source(), fmt::format("'{}' must be true or false, without quotes.", setting.key));
    target = node.as_boolean()->get();
  }

  void assign(const Setting& setting, const toml::node& node, Config::Words& target) const {
    target.clear();
    if (setting.key == "tools" && (node.value<std::string>() == "*" || node.value<std::string>() == "")) {
      target = {node.as_string()->get()};
      return;
    }
    const toml::array* list = node.as_array();
    if (list == nullptr || !(list->empty() || list->is_homogeneous<std::string>())) {
      refuse(node.source(), fmt::format(R"('{}' must be a list of strings, such as ["a", "b"].)", setting.key));
    }
    for (const toml::node& item : *list) assign(setting, item, target.emplace_back());
  }

  Config config_;
  std::vector<Setting> settings_;
};

}  // namespace

fs::path Config::path_of(const std::string& setting) const {
  if (setting.empty()) return {};
  return setting.starts_with("~/") ? home_folder() / setting.substr(2) : file.parent_path() / setting;
}

fs::path Config::cell_store() const {
  if (cells.store == ":memory:") return {};
  return cells.store.empty() ? state_folder() / "cells.db" : path_of(cells.store);
}

Config::Sandbox Config::sandbox_of(const std::string& engine) const {
  const auto own = engine_sandboxes.find(engine);
  return own == engine_sandboxes.end() ? sandbox : own->second;
}

std::int64_t Config::sandbox_memory_mb(const Sandbox& settings) const {
  return settings.memory_mb > 0 ? settings.memory_mb : memory_budget_mb(server.memory_mb) * 2 / 3;
}

std::vector<const Config*> Config::layers() const { return found ? std::vector{this, found.get()} : std::vector{this}; }

bool Config::is_of_mma_mcp() const { return file.filename() == "mma_mcp.toml" || file.filename() == "pyproject.toml"; }

void Config::refuse(const std::string& key, const std::string& problem) const {
  const auto line = lines.find(key);
  fail(Fault::bad_input, "{}{}", line == lines.end() ? "" : fmt::format("{}:{}: ", file.string(), line->second),
       problem);
}

Config load_config(const std::optional<fs::path>& named, bool trusts_found) {
  const fs::path chosen = named.value_or(environment("RECKON_CONFIG"));
  if (!chosen.empty()) {
    if (std::optional<Config> config = Reader(chosen).read()) return *config;
    fail(Fault::bad_input, "{} has no [tool.mma-mcp] table.", chosen.string());
  }
  const fs::path own = config_folder() / "reckon/reckon.toml";
  Config config = is_there(own) ? Reader(own).read().value() : Config();
  for (const fs::path place : {"reckon.toml", "mma_mcp.toml", "pyproject.toml"}) {
    if (!is_there(place)) continue;
    if (resolved(place) == resolved(own)) break;
    if (std::optional<Config> found = Reader(place).read()) {
      if (trusts_found) return *found;
      lay_over(config, std::move(*found));
      break;
    }
  }
  return config;
}

}  // namespace reckon
