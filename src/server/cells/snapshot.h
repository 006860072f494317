// Version 1 of the snapshot, which math-grapher also writes. It holds no computed value and no capability.
#pragma once

#include "server/cells/sheet.h"

namespace reckon::cells {

using Contents = std::vector<std::pair<std::string, Content>>;

struct Snapshot {
  std::string kind;
  Contents cells;  // Each name once.
};

// Of two entries for one cell, the later wins, and a definition beats a value. Fails with bad_input.
Snapshot read_snapshot(const json::object& snapshot);
// Its text, piece by piece, so that its size is known before it is built.
void write_snapshot(const std::string& kind, const Sheet& sheet, const std::function<void(std::string_view)>& write);

}  // namespace reckon::cells
