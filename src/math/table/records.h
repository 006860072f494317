// The rows and cells of delimited text, by libcsv. Empty rows, code fences and opening comments are left out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reckon::tables {

constexpr size_t kOpeningRows = 50;  // Enough to get past a title and a header, and to see what most rows are like.

// That of a line `sep=;`, or else the one that splits most of the opening rows alike. With `or_spaces` it may be ' ',
// which stands for any run of them.
char separator_of(std::string_view text, bool or_spaces);

class Records {
 public:
  // Fails with bad_input, and the line, for a quote that is out of place.
  Records(std::string_view text, char separator, size_t most_rows = SIZE_MAX);

  char separator() const { return separator_; }
  std::string_view last_comment() const { return last_comment_; }  // Without its mark.

  size_t size() const { return rows_.size(); }
  size_t line(size_t row) const { return rows_[row].line; }
  size_t width(size_t row) const { return rows_[row].end - first_cell(row); }
  size_t filled_width(size_t row) const;                   // Up to its last cell that is not blank.
  std::string_view cell(size_t row, size_t column) const;  // Trimmed. Blank past the end of the row.

 private:
  struct Row {
    size_t line;
    size_t end;  // In `ends_`.
  };

  size_t first_cell(size_t row) const { return row == 0 ? 0 : rows_[row - 1].end; }
  void add_cell(const char* bytes, size_t size);
  void end_row();

  char separator_;
  std::string last_comment_;
  std::string bytes_;         // Of all cells, one after another.
  std::vector<size_t> ends_;  // Of each cell, in `bytes_`.
  std::vector<Row> rows_;
  size_t line_of_row_ = 0;  // Where the row that is being read began. 0 between rows.
};

}  // namespace reckon::tables
