#include "math/table/records.h"

#include <csv.h>

#include <map>
#include <memory>

#include "base/failure.h"
#include "base/text.h"
#include "math/table/lines.h"

namespace reckon::tables {
namespace {

// Excel's way to say it, which it also writes between quotes.
std::optional<char> named_separator(std::string_view line) {
  constexpr std::string_view kStart = "sep=";
  if (line.starts_with('"') && line.ends_with('"') && line.size() > 1) line = line.substr(1, line.size() - 2);
  if (!line.starts_with(kStart) || line.size() != kStart.size() + 1) return std::nullopt;
  return line.back();
}

// "#,name" and "#1,3.5" are rows.
bool is_opening_comment(std::string_view line) {
  if (!line.starts_with('#') && !line.starts_with('%')) return false;
  return line.find_first_of(",;\t ") == std::string_view::npos || line[1] == ' ' || line[1] == line[0];
}

// Also of the spaces that spreadsheets and web pages put in, such as the one that does not break.
std::string_view without_spaces(std::string_view cell) {
  size_t start = 0;
  for (size_t at = 0; at < cell.size() && is_space(next_character(cell, at).value_or(0));) start = at;
  cell.remove_prefix(start);
  while (!cell.empty()) {
    const size_t last = character_start(cell, cell.size() - 1);
    size_t at = last;
    if (!is_space(next_character(cell, at).value_or(0))) break;
    cell = cell.substr(0, last);
  }
  return cell;
}

// How many of the opening rows have the most common number of cells, if that is over 1 and they are half of the rows.
size_t rows_split_alike(std::string_view text, char separator) {
  // libcsv stops at a quote in the wrong place, which a wrong separator soon brings about.
  try {
    const Records opening(text, separator, kOpeningRows);
    std::map<size_t, size_t> rows_by_width;
    size_t most = 0;
    for (size_t row = 0; row < opening.size(); ++row) {
      if (opening.width(row) > 1) most = std::max(most, ++rows_by_width[opening.width(row)]);
    }
    return 2 * most >= opening.size() ? most : 0;
  } catch (const Failure&) {
    return 0;
  }
}

}  // namespace

char separator_of(std::string_view text, bool or_spaces) {
  text = without_byte_order_mark(text);
  if (const auto named = named_separator(Lines(text).next().value_or(Line{}).text)) return *named;
  char best = ',';
  size_t most = 0;
  // Of equals the first wins: between tabs or semicolons, a comma is more likely a decimal mark.
  for (const char separator : {'\t', ';', ',', '|'}) {
    const size_t rows = rows_split_alike(text, separator);
    if (rows > most) std::tie(best, most) = std::pair(separator, rows);
  }
  return most == 0 && or_spaces && rows_split_alike(text, ' ') > 0 ? ' ' : best;
}

Records::Records(std::string_view text, char separator, size_t most_rows) : separator_(separator) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser,
                     separator == ' ' ? [](unsigned char) { return 0; } : static_cast<int (*)(unsigned char)>(nullptr));
  const auto on_cell = [](void* bytes, size_t size, void* self) {
    static_cast<Records*>(self)->add_cell(static_cast<const char*>(bytes), size);
  };
  const auto on_row = [](int /*ending*/, void* self) { static_cast<Records*>(self)->end_row(); };
  const auto feed = [&](std::string_view part) {
    return csv_parse(&parser, part.data(), part.size(), on_cell, on_row, this) == part.size();
  };
  bool is_sound = true;
  Lines lines(without_byte_order_mark(text));
  for (auto line = lines.next(); line && is_sound && rows_.size() < most_rows; line = lines.next()) {
    if (line_of_row_ == 0) {
      if (trim(line->text).empty() || line->text.starts_with("```")) continue;
      if (rows_.empty() && named_separator(line->text)) continue;
      if (rows_.empty() && is_opening_comment(line->text)) {
        last_comment_ = line->text.substr(1);
        continue;
      }
      line_of_row_ = line->number;
    }
    // By default the buffer grows by 128 bytes at a time, which is quadratic after a quote that is never closed.
    csv_set_blk_size(&parser, std::max(line->text.size() + 1, csv_get_buffer_size(&parser)));
    is_sound = feed(line->text) && feed("\n");
  }
  if (is_sound && csv_fini(&parser, on_cell, on_row, this) == 0) return;
  if (csv_error(&parser) == CSV_ENOMEM) throw std::bad_alloc();
  fail(Fault::bad_input, R"(line {} has a quote that is out of place or not closed. Write 5" disk as "5"" disk".)",
       line_of_row_);
}

void Records::add_cell(const char* bytes, size_t size) {
  if (bytes == nullptr && separator_ == ' ') return;
  if (bytes != nullptr) bytes_ += without_spaces({bytes, size});
  ends_.push_back(bytes_.size());
}

void Records::end_row() {
  const size_t first = first_cell(rows_.size());
  const bool is_blank = bytes_.size() == (first == 0 ? 0 : ends_[first - 1]);
  if (is_blank) ends_.resize(first);
  if (!is_blank) rows_.push_back({line_of_row_, ends_.size()});
  line_of_row_ = 0;
}

size_t Records::filled_width(size_t row) const {
  size_t filled = width(row);
  while (filled > 0 && cell(row, filled - 1).empty()) --filled;
  return filled;
}

std::string_view Records::cell(size_t row, size_t column) const {
  if (column >= width(row)) return {};
  const size_t index = first_cell(row) + column;
  const size_t start = index == 0 ? 0 : ends_[index - 1];
  return std::string_view(bytes_).substr(start, ends_[index] - start);
}

}  // namespace reckon::tables
