// An edge list under a header, as Gephi, pandas and spreadsheets save it. The header says which column is which.
#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "math/graph/formats.h"
#include "math/graph/remarks.h"
#include "math/graph/words.h"
#include "math/table/numerals.h"
#include "math/table/records.h"

namespace reckon::graphs {
namespace {

using tables::Records;
constexpr size_t kNoColumn = SIZE_MAX;  // Records gives a blank for it.
constexpr size_t kDeepestHeader = 10;   // Below so many rows of a title.

struct Header {
  size_t row = 0;
  size_t width = 0;
  size_t source = 0;
  size_t target = 1;
  size_t weight = kNoColumn;
  size_t type = kNoColumn;  // Gephi's, with Directed or Undirected.
  size_t line = 0;

  bool is_usual() const { return width <= 3 && source == 0 && target == 1; }  // As from, to and perhaps a weight.
};

template <typename Test>
std::vector<size_t> columns_where(const Records& records, size_t row, const Test& test) {
  std::vector<size_t> found;
  for (size_t column = 0; column < records.width(row); ++column) {
    if (test(records.cell(row, column))) found.push_back(column);
  }
  return found;
}

bool is_numeral(std::string_view cell) { return tables::Numeral(cell).is_number(); }

// As "city1,city2,km" above "A,B,4": no weight is a word, and the names of columns are not those of vertices.
bool heads_weights(const Records& opening, size_t row) {
  if (opening.filled_width(row) != 3) return false;
  if (names_weight(opening.cell(row, 2))) return true;
  const auto is_in_header = [&](std::string_view name) {
    return name == opening.cell(row, 0) || name == opening.cell(row, 1);
  };
  for (size_t later = row + 1; later < opening.size(); ++later) {
    if (!columns_where(opening, later, is_in_header).empty()) return false;
  }
  return row + 1 < opening.size() && is_numeral(opening.cell(row + 1, 2));
}

std::optional<Header> header_of(const Records& opening) {
  for (size_t row = 0; row < std::min(opening.size(), kDeepestHeader); ++row) {
    const std::vector<size_t> sources = columns_where(opening, row, names_source);
    const std::vector<size_t> targets = columns_where(opening, row, names_target);
    const size_t width = opening.filled_width(row);
    const bool has_ends = !sources.empty() && !targets.empty();
    if (columns_where(opening, row, is_numeral).empty() &&
        (has_ends || (opening.separator() != ' ' && heads_weights(opening, row)))) {
      return Header{.row = row,
                    .width = width,
                    .source = has_ends ? sources[0] : 0,
                    .target = has_ends ? targets[0] : 1,
                    .line = opening.line(row)};
    }
    if (width > 1) break;
  }
  return std::nullopt;
}

[[noreturn]] void refuse_row(const Records& records, size_t row, std::string_view problem) {
  fail(Fault::bad_input, "Edge list, line {}: {}", records.line(row), problem);
}

bool is_direction(std::string_view cell) { return is_word_of(lower_case(cell), "directed undirected mutual"); }

// Of several columns for an end, it takes the first two that belong together, and gives a note that names them.
std::string choose_ends(const Records& records, Header& header) {
  constexpr size_t kMostCandidates = 16;  // For each end. Real tables have an id, a name and little else.
  const std::vector<size_t> sources = columns_where(records, header.row, names_source);
  const std::vector<size_t> targets = columns_where(records, header.row, names_target);
  if (sources.empty() || targets.empty() || sources.size() + targets.size() == 2) return "";
  for (size_t i = 0; i < std::min(sources.size(), kMostCandidates); ++i) {
    for (const size_t target : targets) {
      const std::string_view from = records.cell(header.row, sources[i]);
      const std::string_view to = records.cell(header.row, target);
      if (!are_matching_ends(from, to)) continue;
      header.source = sources[i];
      header.target = target;
      return fmt::format(R"(The edges were read from the columns "{}" and "{}".)", excerpt(from), excerpt(to));
    }
  }
  refuse_row(records, header.row, R"(Several columns could be an end of the edges. Name two "source" and "target".)");
}

// By its first cells that are not blank.
bool holds_numbers(const Records& records, size_t first_row, size_t column) {
  size_t numbers = 0;
  size_t filled = 0;
  for (size_t row = first_row; row < records.size() && filled < tables::kOpeningRows; ++row) {
    const std::string_view cell = records.cell(row, column);
    if (cell.empty()) continue;
    ++filled;
    numbers += is_numeral(cell) ? 1 : 0;
  }
  return numbers > 0 && 2 * numbers >= filled;
}

// Gives a note on what is left to guess.
std::string find_further_columns(const Records& records, Header& header) {
  constexpr size_t kMostSearchedColumns = 256;  // Each that is blank costs a pass over the rows.
  std::vector<size_t> weights;
  std::vector<size_t> numeric;
  std::vector<size_t> passed_over;
  const size_t first = std::min(header.row + 1, records.size() - 1);
  for (size_t column = 0; column < header.width; ++column) {
    const std::string_view written = records.cell(header.row, column);
    if (column == header.source || column == header.target || names_source(written) || names_target(written)) continue;
    const std::string name = lower_case(written);
    if (is_direction(records.cell(first, column))) header.type = column;
    if (name == "weight") header.weight = column;
    if (names_weight(name)) weights.push_back(column);
    if (name.empty() || column >= kMostSearchedColumns || !holds_numbers(records, header.row + 1, column)) continue;
    if (names_id_or_date(written)) {
      if (header.is_usual()) passed_over.push_back(column);
    } else {
      (!header.is_usual() && is_word_of(name, "label type") ? passed_over : numeric).push_back(column);
    }
  }
  if (header.width == 2 && std::max(header.source, header.target) == 1) header.weight = 2;  // Some rows may have one.
  if (header.weight != kNoColumn) return "";
  const std::vector<size_t>& likely = weights.empty() ? numeric : weights;
  if (likely.empty() && passed_over.empty()) return "";
  const std::string name = excerpt(records.cell(header.row, likely.empty() ? passed_over[0] : likely[0]));
  if (likely.size() != 1)
    return fmt::format(R"(Each edge has weight 1. To use a column such as "{}", name it "weight".)", name);
  header.weight = likely[0];
  return weights.empty() ? fmt::format(R"(The column "{}" was read as the weight.)", name) : "";
}

double weight_in(const Records& records, size_t row, size_t column, const tables::DecimalMarks& marks) {
  const std::string_view cell = records.cell(row, column);
  if (cell.empty()) return 1;
  const tables::Numeral numeral(cell);
  const std::string_view value = marks.value_of(numeral, records.separator());
  if (is_weight(value)) return read_double(value);
  refuse_row(records, row,
             fmt::format("The weight is \"{}\". {}", excerpt(cell),
                         numeral.is_number() && value.empty() ? marks.advice(numeral) : "It must be a finite number."));
}

// Directed if any edge is.
std::optional<bool> direction_in(const Records& records, const Header& header) {
  if (header.type == kNoColumn) return std::nullopt;
  bool is_directed = false;
  for (size_t row = header.row + 1; row < records.size(); ++row) {
    const std::string_view type = records.cell(row, header.type);
    if (!is_direction(type))
      refuse_row(records, row, fmt::format("The type is \"{}\". Write Directed or Undirected.", excerpt(type)));
    is_directed |= lower_case(type) == "directed";
  }
  return is_directed;
}

void add_row(const Records& records, size_t row, const Header& header, const tables::DecimalMarks& marks,
             EdgeList& list) {
  if (records.filled_width(row) > std::max<size_t>(header.width, 3))
    refuse_row(records, row, "It has more fields than the header. Quote each name that holds the separator.");
  const std::string source(records.cell(row, header.source));
  const std::string target(records.cell(row, header.target));
  const bool is_one_name = records.filled_width(row) == 1 && source.find_first_of(" \t,;>") == std::string::npos;
  if (source.empty() || (target.empty() && !is_one_name))
    refuse_row(records, row, "An end of the edge is missing. Separate the fields as in the header.");
  if (records.separator() == ' ' && header.width > 3 && !is_one_name && records.width(row) < header.width)
    refuse_row(records, row, "It has fewer fields than the header. Put commas between them, to show which is blank.");
  const Vertex from = list.graph.add_vertex(source);
  if (target.empty()) return;
  const Vertex to = list.graph.add_vertex(target);
  if (header.weight < header.width && records.cell(row, header.weight).empty() && records.width(row) > header.weight)
    list.note("An edge with a blank weight has weight 1.");
  const double weight = weight_in(records, row, header.weight, marks);
  list.add_edge(from, to, weight);
  const bool is_two_way = header.type != kNoColumn && lower_case(records.cell(row, header.type)) != "directed";
  if (is_two_way && list.graph.directed()) list.add_edge(to, from, weight);
}

// Nothing if a quote is out of place, which in a list without a header it may be.
std::optional<Header> opening_header(std::string_view text, char separator) {
  try {
    return header_of(Records(text, separator, tables::kOpeningRows));
  } catch (const Failure&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<EdgeList> read_edge_table(std::string_view text, std::optional<bool> directed,
                                        std::optional<bool> stated) {
  std::optional<Header> header;
  char separator = tables::separator_of(text, true);
  for (const char candidate : {separator, '\t', ';', ',', ' '}) {
    if (!header) header = opening_header(text, separator = candidate);
  }
  // The usual three columns are left to the reader that knows brackets and arrows, if they may need it.
  if (!header || (separator == ' ' && header->is_usual())) return std::nullopt;
  std::optional<Records> records;
  size_t doubtful_line = 0;
  try {
    const BareRows bare = without_remarks(text, separator, header->line, header->width);
    if (bare.has_arrows_or_tuples && header->is_usual()) return std::nullopt;
    doubtful_line = bare.doubtful_line;
    records.emplace(bare.text, separator);
  } catch (const Failure& failure) {
    fail(failure.fault(), "Edge list: {}", failure.what());
  }
  if (records->size() <= header->row) return std::nullopt;  // The header was itself a remark.
  const std::string ends = choose_ends(*records, *header);
  const std::string guess = find_further_columns(*records, *header);
  const std::optional<bool> typed = direction_in(*records, *header);
  EdgeList list(directed, typed ? typed : stated);
  if (!ends.empty()) list.note(ends);
  if (!guess.empty()) list.note(guess);
  if (doubtful_line > 0) {
    list.note(
        fmt::format("Edge list, line {}: what begins with # or % was left out as a remark. If it is a name, quote it.",
                    doubtful_line));
  }
  if (header->row > 0)
    list.note(fmt::format("What is above line {} was left out as a title.", records->line(header->row)));
  tables::DecimalMarks marks;
  for (size_t row = header->row + 1; row < records->size(); ++row)
    marks.add(tables::Numeral(records->cell(row, header->weight)));
  for (size_t row = header->row + 1; row < records->size(); ++row) add_row(*records, row, *header, marks, list);
  return list;
}

}  // namespace reckon::graphs
