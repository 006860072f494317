// A file as a value: its text, a graph, or a table. That is columns(names, columns), where a column that cannot be
// read is the text of why.
//
// For graph ops a table has its text as a third part. An edge list cannot be had from its columns: as vertices, 1.10
// and 1.1 differ, and a first row of two names is an edge and not a header.
#pragma once

#include "base/json.h"
#include "math/term/expr.h"

namespace reckon {

struct FileValue {
  Expr value;
  bool has_decimals = false;
  std::vector<std::string> notes = {};
};

enum class FileUse : std::uint8_t { text, table, table_or_graph };  // Each serves those before it too.

// Takes {"$type": "file", path, text}, and fails for a format that is not read. A file in one of the formats for graphs
// is a graph even where a table is wanted.
FileValue read_file_value(const json::object& file, FileUse use);

const std::string* text_behind(const Expr& e);  // Of a text, or a table that has it. Null for anything else.

Rational exact_decimal(std::string_view text);  // Of [-]digits[.digits][e[+-]digits].

}  // namespace reckon
