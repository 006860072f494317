#include "math/graph/remarks.h"

#include "base/text.h"
#include "math/graph/words.h"
#include "math/table/lines.h"

namespace reckon::graphs {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

bool is_gap(char c) { return c == ' ' || c == '\t'; }
bool is_lone_mark(std::string_view from_mark) { return from_mark.size() < 2 || is_gap(from_mark[1]); }

// What a line has outside quotes.
struct RowShape {
  RowShape(std::string_view line, char separator, bool starts_in_quotes) : ends_in_quotes(starts_in_quotes) {
    bool is_in_brackets = false;
    bool brackets_hold_separator = false;
    for (size_t at = 0; at < line.size(); ++at) {
      const char c = line[at];
      if (c != separator && !is_gap(c)) filled_cells = cells;
      ends_in_quotes ^= c == '"';
      if (ends_in_quotes) continue;
      if (c == '#' && at > 0 && is_gap(line[at - 1]) &&
          (mark == kNowhere || (cells > cell_of_mark && !is_lone_mark(line.substr(mark))))) {
        mark = at;
        cell_of_mark = cells;
      }
      if (c == separator && (c != ' ' || (at > 0 && line[at - 1] != ' '))) ++cells;
      if (mark != kNowhere) continue;
      brackets_hold_separator |= is_in_brackets && c == separator;
      if (c == '(' || c == '[') is_in_brackets = true;
      if (c != ')' && c != ']') continue;
      has_tuple |= brackets_hold_separator;
      is_in_brackets = false;
    }
  }

  bool ends_in_quotes;
  bool has_tuple = false;
  size_t cells = 1;
  size_t filled_cells = 0;  // Up to the last that is not blank.
  size_t mark = kNowhere;   // The first # after a gap. One with no gap behind it yields to one in a later cell.
  size_t cell_of_mark = 0;
};

// In a row that fits the header, a # may be data: it may begin a name, or have further cells after it.
bool has_closing_remark(std::string_view line, const RowShape& shape, char separator, size_t width) {
  if (shape.mark == kNowhere) return false;
  if (shape.filled_cells > width) return true;
  const bool is_lone = is_lone_mark(line.substr(shape.mark));
  if (shape.cell_of_mark < shape.filled_cells) return is_lone && (width <= 3 || shape.cells < width);
  const std::string_view before = line.substr(0, shape.mark);
  return is_lone || (before.back() != separator && !trim(before).ends_with(separator));
}

}  // namespace

BareRows without_remarks(std::string_view text, char separator, size_t header_line, size_t width) {
  BareRows bare;
  bare.text.reserve(text.size() + 1);
  bool is_in_quotes = false;
  tables::Lines lines(text);
  while (const auto line = lines.next()) {
    std::string_view row = line->text;
    std::string_view remark;
    const std::string_view content = trim(row);
    const bool is_split = content.find(separator) != kNowhere;
    // Between tabs or spaces, "#1 #2" is an edge, as it is without a header.
    const bool is_edge = is_split && is_gap(separator) && !is_lone_mark(content) && !content.starts_with("//");
    if (line->number > header_line && !is_in_quotes && is_remark(content) && !is_edge) {
      if (is_split) remark = content;
      row = {};
    } else if (line->number >= header_line) {
      const RowShape shape(row, separator, is_in_quotes);
      is_in_quotes = shape.ends_in_quotes;
      if (has_closing_remark(row, shape, separator, width)) {
        remark = row.substr(shape.mark);
        row = row.substr(0, shape.mark);
        is_in_quotes = false;
      }
      if (!is_in_quotes && separator != ';' && trim(row).ends_with(';')) row = row.substr(0, row.rfind(';'));
      const bool has_arrow = shape.cells == 1 && !is_in_quotes && row.find('"') == kNowhere &&
                             (row.find('>') != kNowhere || row.find("--") != kNowhere || row.find("→") != kNowhere);
      bare.has_arrows_or_tuples |= shape.has_tuple || has_arrow;
    }
    if (bare.doubtful_line == 0 && !is_lone_mark(remark) && !remark.starts_with("//"))
      bare.doubtful_line = line->number;
    bare.text.append(row).push_back('\n');
  }
  return bare;
}

}  // namespace reckon::graphs
