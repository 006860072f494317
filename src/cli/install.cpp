#include "base/environment.h"
#include "base/files.h"
#include "cli/commands.h"
#include "cli/editing/settings_file.h"
#include "platform/child.h"

namespace reckon::cli {
namespace {

namespace fs = std::filesystem;

struct Target {
  fs::path file;
  const char* section;
};

std::map<std::string, Target> targets() {
  const auto folder = [](const char* variable, const fs::path& usual) {
    return environment(variable).empty() ? usual : fs::path(environment(variable));
  };
  return {{"claude-code", {folder("CLAUDE_CONFIG_DIR", home_folder()) / ".claude.json", "mcpServers"}},
          {"claude-desktop", {config_folder() / "Claude/claude_desktop_config.json", "mcpServers"}},
          {"cursor", {home_folder() / ".cursor/mcp.json", "mcpServers"}},
          {"vscode", {config_folder() / "Code/User/mcp.json", "servers"}},
          {"codex", {folder("CODEX_HOME", home_folder() / ".codex") / "config.toml", "mcp_servers"}},
          {"gemini", {home_folder() / ".gemini/settings.json", "mcpServers"}}};
}

}  // namespace

std::vector<std::string> known_clients() {
  std::vector<std::string> names;
  for (const auto& target : targets()) names.push_back(target.first);
  return names;
}

int install(const InstallOptions& options) {
  const Target target = targets().at(options.client);
  const std::string file = target.file.string();
  const auto edit = target.file.extension() == ".toml" ? editing::edit_toml : editing::edit_json;
  editing::Entry entry{target.section, "reckon", own_program()};
  if (options.remove) entry.command.reset();
  if (options.print) {
    fmt::print(stderr, "For {}:\n", file);
    fmt::print("{}", edit("", entry));
    return 0;
  }
  const std::string before = is_there(target.file) ? read_text_file(target.file, size_t{256} << 20U) : "";
  std::string after;
  try {
    after = edit(before, entry);
  } catch (const Failure& failure) {
    fail(failure.fault(), "{} was left as it is. {} Mend it, or add the entry from --print by hand.", file,
         failure.what());
  }
  if (after != before) replace_file(target.file, after);
  fmt::print("{} {}{}\n",
             after == before  ? "Nothing to change in"
             : options.remove ? "Removed reckon from"
                              : "Registered reckon in",
             file, after == before ? "" : ". Restart the assistant.");
  return 0;
}

}  // namespace reckon::cli
