// Files as the inputs of `compute` and of cells. The server reads them, and a worker gets only their text.
#pragma once

#include "platform/user_files.h"
#include "server/cells/operations.h"
#include "server/tools/access.h"

namespace reckon {

// From names and paths to names and values for `vars`, each {"$type": "file", path, text}.
Task<json::object> read_files(Confinement confinement, json::object paths, Budget budget);

void add_file_operation(cells::Operations& operations, const Config& config);  // read_file, under "files".

// Code that started at `start` has read these paths, and saw these inodes, or 0 where there was no file. Whatever the
// server cannot see, or may have changed since the start, counts as changed.
Task<cells::IsCurrent> follow_files(Confinement confinement, std::map<std::string, std::uint64_t> inodes,
                                    FileVersion::Time start, Budget budget);

}  // namespace reckon
