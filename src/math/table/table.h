// A table as a spreadsheet saves it: where its header and its data are, and what each column holds.
#pragma once

#include "math/table/numerals.h"
#include "math/table/records.h"

namespace reckon::tables {

struct Column {
  std::string name;
  bool is_numeric = false;
  DecimalMarks marks = {};
  std::string problem = {};  // Why it cannot be read, with the line, the value and the fix. The others still can.
};

struct Table {
  // Fails with bad_input if no column can be read. With `or_spaces`, runs of spaces may separate the cells.
  Table(std::string_view text, bool or_spaces);

  std::string number(size_t row, size_t column) const;  // Of a numeric column, as Numeral writes it.

  Records records;
  size_t first_row = 0;  // Of the data, in `records`.
  size_t end_row = 0;
  std::vector<Column> columns;
  std::vector<std::string> notes;  // Where the layout has two likely readings.
};

}  // namespace reckon::tables
