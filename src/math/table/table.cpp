#include "math/table/table.h"

#include <algorithm>
#include <map>

#include "base/failure.h"
#include "base/text.h"
#include "math/table/totals.h"
#include "math/table/unicode.h"

namespace reckon::tables {
namespace {

constexpr size_t kMostTitleRows = 10;
constexpr size_t kMostCells = 5'000'000;  // With the blanks of short rows. A worker holds that many different numbers.

bool stands_for_missing(std::string_view cell) {
  return cell.empty() || cell.starts_with("#") ||  // As a spreadsheet's #DIV/0! does.
         is_word_of(lower_case(cell), "na n/a nan null none nil - -- – — . ? inf -inf infinity -infinity");
}

bool is_number_cell(std::string_view cell) { return Numeral(cell).is_number(); }

template <typename Test>
size_t count_cells(const Records& records, size_t row, const Test& test) {
  size_t count = 0;
  for (size_t column = 0; column < records.width(row); ++column) count += test(records.cell(row, column)) ? 1 : 0;
  return count;
}

size_t usual_width(const Records& records) {
  std::map<size_t, size_t> rows_by_width;
  for (size_t row = 0; row < std::min(records.size(), kOpeningRows); ++row) ++rows_by_width[records.filled_width(row)];
  const auto by_count_then_width = [](const auto& entry) { return std::pair(entry.second, entry.first); };
  return std::ranges::max_element(rows_by_width, {}, by_count_then_width)->first;
}

// Rows that are narrower than the table. Unless a spreadsheet has padded them to its width, they count only above a
// header: "x", "1,5", "2,7" may be one column with decimal commas.
size_t title_rows(const Records& records) {
  const size_t width = usual_width(records);
  const auto is_title = [&](size_t row) {
    const std::string_view first = records.cell(row, 0);
    const size_t filled = records.filled_width(row);
    return !first.empty() && !is_number_cell(first) && filled < width && (filled == 1 || records.width(row) < width);
  };
  size_t rows = 0;
  while (rows + 1 < records.size() && rows < kMostTitleRows && is_title(rows)) ++rows;
  return records.width(0) >= width || count_cells(records, rows, is_number_cell) == 0 ? rows : 0;
}

// A row that has numbers is still a header if it has a word above a number, as in "x,2019".
bool is_header_row(const Records& records, size_t row) {
  if (count_cells(records, row, is_number_cell) == 0)
    return count_cells(records, row, stands_for_missing) < records.width(row) || records.cell(row, 0).starts_with('#');
  for (size_t column = 0; column < records.width(row) && row + 1 < records.size(); ++column) {
    const std::string_view cell = records.cell(row, column);
    const bool is_word = !stands_for_missing(cell) && cell.find_first_of("0123456789") == std::string_view::npos;
    if (is_word && is_number_cell(records.cell(row + 1, column))) return true;
  }
  return false;
}

std::vector<std::string> names_in(const Records& records, size_t row) {
  std::vector<std::string> names;
  for (size_t column = 0; column < records.width(row); ++column)
    names.push_back(composed(std::string(records.cell(row, column))));
  return names;
}

// NumPy saves its header as a comment.
std::vector<std::string> names_in_comment(const Records& records, size_t width) {
  if (records.last_comment().find('"') != std::string_view::npos) return {};
  const Records comment(records.last_comment(), records.separator());
  return comment.size() == 1 && comment.width(0) == width ? names_in(comment, 0) : std::vector<std::string>();
}

// Finds the header, and moves past it.
std::vector<std::string> take_names(Table& table) {
  const Records& records = table.records;
  const size_t top = table.first_row = title_rows(records);
  if (top > 0) table.notes.push_back(fmt::format("What is above line {} was left out as a title.", records.line(top)));
  if (!is_header_row(records, top)) {
    std::vector<std::string> names = names_in_comment(records, records.width(top));
    if (!names.empty()) return names;
    table.notes.push_back(fmt::format("There is no header: line {} was read as data.", records.line(top)));
    return std::vector<std::string>(records.width(top));
  }
  ++table.first_row;
  const bool heads_numbers = table.first_row < records.size() && count_cells(records, top + 1, is_number_cell) > 0;
  if (!heads_numbers || count_cells(records, top, is_number_cell) > 0)
    table.notes.push_back(fmt::format("Line {} was read as the header.", records.line(top)));
  return names_in(records, top);
}

// Between spaces a blank leaves no trace, so the cells after it would move to the left.
void refuse_short_rows(const Table& table, size_t width) {
  for (size_t row = table.first_row; row < table.end_row && table.records.separator() == ' '; ++row) {
    if (table.records.width(row) >= width) continue;
    fail(Fault::bad_input,
         "line {} has cells for only {} of {} columns, and spaces do not show which are blank. Put commas or tabs "
         "between the cells.",
         table.records.line(row), table.records.width(row), width);
  }
}

// A name that two columns have must find neither.
void name_columns(Table& table, std::vector<std::string> names) {
  const Records& records = table.records;
  size_t width = 0;
  for (size_t row = table.first_row; row < table.end_row; ++row) {
    width = std::max(width, records.filled_width(row));
    if (width <= names.size()) continue;
    fail(Fault::bad_input,
         "line {} has {} cells, and the first row has {}. Quote each cell that holds \"{}\", as a "
         "number with a decimal comma may, and give each column a name.",
         records.line(row), width, names.size(), records.separator());
  }
  while (names.size() > width && names.back().empty()) names.pop_back();
  if (names.size() * (table.end_row - table.first_row) > kMostCells)
    fail(Fault::too_large, "it has over five million cells. Use fewer rows or columns, or sage_exec.");
  std::map<std::string, size_t> uses;
  for (const std::string& name : names) ++uses[name];
  for (size_t i = 0; i < names.size(); ++i) {
    table.columns.push_back({names[i].empty()     ? fmt::format("column {}", i)
                             : uses[names[i]] > 1 ? fmt::format("{} (column {})", names[i], i)
                                                  : names[i]});
  }
}

// With only one column, a blank cell is an empty line.
void note_empty_line(Table& table) {
  if (table.columns.size() != 1 || !table.columns[0].is_numeric) return;
  for (size_t row = std::max<size_t>(table.first_row, 1); row < table.end_row; ++row) {
    if (table.records.line(row) == table.records.line(row - 1) + 1) continue;
    table.notes.push_back(fmt::format("Empty lines were left out, such as line {}.", table.records.line(row) - 1));
    return;
  }
}

// A column with more words than numbers is text, as one of names may have a "7" among them.
void find_kind(Table& table, size_t index) {
  Column& column = table.columns[index];
  size_t numbers = 0;
  size_t words = 0;
  for (size_t row = table.first_row; row < table.end_row; ++row) {
    const std::string_view cell = table.records.cell(row, index);
    const Numeral numeral(cell);
    column.marks.add(numeral);
    numbers += numeral.is_number() ? 1 : 0;
    words += numeral.is_number() || stands_for_missing(cell) ? 0 : 1;
  }
  column.is_numeric = numbers > 0 && numbers >= words;
}

// One program has written all columns. But 1.1 may number a section and "1,2" may be a list, so another column's mark
// does not overrule the separator, and where it makes a number a thousand times as large, a note says so.
void borrow_marks(Table& table, size_t index, const DecimalMarks& of_all) {
  Column& column = table.columns[index];
  const char separator = table.records.separator();
  column.marks = of_all;
  if (of_all.point == of_all.comma) return;
  column.marks.is_disputed = separator == (of_all.point ? ';' : ',');
  if (column.marks.is_disputed || separator == ';' || separator == ',') return;
  for (size_t row = table.first_row; row < table.end_row; ++row) {
    const std::string_view cell = table.records.cell(row, index);
    if (cell.find(of_all.point ? ',' : '.') == std::string_view::npos || !is_number_cell(cell)) continue;
    table.notes.push_back(fmt::format(R"("{}" on line {} was read as {}, by the decimal mark of another column.)",
                                      excerpt(cell), table.records.line(row), excerpt(table.number(row, index))));
    return;
  }
}

std::string first_problem(const Table& table, size_t index) {
  const Column& column = table.columns[index];
  std::string_view currency;
  for (size_t row = table.first_row; row < table.end_row; ++row) {
    const std::string_view cell = table.records.cell(row, index);
    const Numeral numeral(cell);
    if (currency.empty()) currency = numeral.currency;
    const bool has_value = !column.marks.value_of(numeral, table.records.separator()).empty();
    if (has_value && (numeral.currency.empty() || numeral.currency == currency)) continue;
    const std::string advice = has_value             ? "An earlier cell has another currency. Use one."
                               : numeral.is_number() ? column.marks.advice(numeral)
                                                     : "Other cells there are numbers. Put one in, or remove the row.";
    return fmt::format("line {} has {} in column \"{}\". {}", table.records.line(row),
                       cell.empty() ? "a blank" : fmt::format("\"{}\"", excerpt(cell)), excerpt(column.name), advice);
  }
  return "";
}

}  // namespace

Table::Table(std::string_view text, bool or_spaces)
    : records(text, separator_of(text, or_spaces)), end_row(records.size()) {
  if (records.size() == 0) fail(Fault::bad_input, "it has no rows.");
  std::vector<std::string> names = take_names(*this);
  leave_out_totals(*this);
  refuse_short_rows(*this, names.size());
  name_columns(*this, std::move(names));
  DecimalMarks of_all;
  for (size_t i = 0; i < columns.size(); ++i) {
    find_kind(*this, i);
    of_all.point |= columns[i].is_numeric && columns[i].marks.point;
    of_all.comma |= columns[i].is_numeric && columns[i].marks.comma;
  }
  for (size_t i = 0; i < columns.size(); ++i) {
    Column& column = columns[i];
    if (column.is_numeric && !column.marks.point && !column.marks.comma) borrow_marks(*this, i, of_all);
    if (column.is_numeric) column.problem = first_problem(*this, i);
  }
  if (std::ranges::none_of(columns, [](const Column& column) { return column.problem.empty(); }))
    throw Failure(Fault::bad_input, columns.at(0).problem);
  note_empty_line(*this);
}

std::string Table::number(size_t row, size_t column) const {
  const Numeral numeral(records.cell(row, column));
  return std::string(columns[column].marks.value_of(numeral, records.separator()));
}

}  // namespace reckon::tables
