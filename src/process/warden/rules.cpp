#include "process/warden/rules.h"

#include <algorithm>

#include "base/text.h"

namespace reckon::warden {
namespace {

using Path = Rules::Path;

// This runs at every open, where comparing by path components would be slow.
bool lies_in(const Path& path, const Path& folder) {
  const std::string& inner = path.native();
  const std::string& outer = folder.native();
  return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '/');
}

}  // namespace

bool Rules::is_closed(const Path& path, bool to_writing) const {
  if (!lies_in(path, workspace)) return false;
  if (std::ranges::any_of(sealed, [&path](const Path& own) { return lies_in(path, own); })) return true;
  // In lower case, since some file systems ignore it. A pyproject.toml is a config only once it has our table.
  const std::string below = lower_case(path.native().substr(workspace.native().size())) + "/";
  const auto has = [&below](std::string_view part) { return below.find(part) != std::string::npos; };
  return has("/.") || has("/reckon.toml/") || has("/mma_mcp.toml/") || (to_writing && has("/pyproject.toml/"));
}

bool Rules::allows(const Path& path, bool writing) const {
  const auto opens = [&](const Path& named) { return lies_in(path, named) && is_closed(named, writing); };
  return !is_closed(path, writing) || std::ranges::any_of(writable, opens) ||
         (!writing && std::ranges::any_of(readable, opens));
}

bool Rules::is_pinned(const Path& path) const {
  const auto is_below = [&path](const Path& listed) { return listed != path && lies_in(listed, path); };
  return lies_in(path, workspace) &&
         (std::ranges::any_of(sealed, is_below) || std::ranges::any_of(readable, is_below) ||
          std::ranges::any_of(writable, is_below));
}

}  // namespace reckon::warden
