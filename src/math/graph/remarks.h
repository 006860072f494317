// What people add by hand to the rows of an edge table, and a reader of CSV would take for parts of names.
#pragma once

#include <string>
#include <string_view>

namespace reckon::graphs {

struct BareRows {
  std::string text;                   // Each line keeps its number.
  size_t doubtful_line = 0;           // The first whose remark may be data, as #python,#java or Gate #4. 0 if none.
  bool has_arrows_or_tuples = false;  // As A -> B or (0,0),(0,1), which are not cells between separators.
};

// Drops remarks and closing semicolons, from the line of the header on. That has `width` cells.
BareRows without_remarks(std::string_view text, char separator, size_t header_line, size_t width);

}  // namespace reckon::graphs
