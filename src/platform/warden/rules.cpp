#include "platform/warden/rules.h"

#include <algorithm>
#include <array>

#include "base/files.h"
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
  const auto holds_it = [&path](const Path& listed) { return lies_in(path, listed); };
  if (std::ranges::any_of(sealed, holds_it) || (to_writing && std::ranges::any_of(frozen, holds_it))) return true;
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
  const auto has_one_below = [&is_below](const auto* paths) { return std::ranges::any_of(*paths, is_below); };
  return is_below(workspace) || std::ranges::any_of(std::array{&sealed, &frozen, &readable, &writable}, has_one_below);
}

void Rules::seal_targets_of_links() {
  namespace fs = std::filesystem;
  constexpr int kDeepest = 2;  // As of .git/hooks/pre-commit.
  std::error_code error;
  for (fs::recursive_directory_iterator entry(workspace, fs::directory_options::skip_permission_denied, error), end;
       entry != end; entry.increment(error)) {
    const bool closed = !allows(entry->path(), false);
    if (!closed || entry.depth() == kDeepest) entry.disable_recursion_pending();
    if (!closed || !entry->is_symlink(error)) continue;
    std::vector<Path> steps = links_leading_to(entry->path());
    steps.push_back(resolved(entry->path()));
    for (const Path& step : steps) {
      if (step != workspace && lies_in(step, workspace) && !is_closed(step, false)) sealed.push_back(step);
    }
  }
}

}  // namespace reckon::warden
