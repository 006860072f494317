// The rows that a spreadsheet's user puts under the data. Read as data, they would double the sum of a column.
#pragma once

#include "math/table/table.h"

namespace reckon::tables {

// Moves `end_row` above them. It notes that, and a row that stays although its label is like theirs.
void leave_out_totals(Table& table);

}  // namespace reckon::tables
