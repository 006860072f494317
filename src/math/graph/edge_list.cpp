// A text that is all in math-grapher's form, `from to [weight]` between spaces, is read as it is there. Any other text
// may also have comments, a header row, arrows, NetworkX's attributes, and commas, semicolons or tabs between fields
// that may be quoted.
#include <algorithm>
#include <utility>

#include "base/failure.h"
#include "base/text.h"
#include "math/graph/attributes.h"
#include "math/graph/formats.h"
#include "math/graph/words.h"
#include "math/table/numerals.h"

namespace reckon::graphs {
namespace {

constexpr std::string_view kArrows = "--> -> → =>";
constexpr std::string_view kColumnWords =
    "from to u v id node vertex source target parent child start end head tail origin";

struct Arrows {
  bool one_way = false;
  bool two_way = false;
};

[[noreturn]] void refuse(const Line& line, std::string_view problem) {
  fail(Fault::bad_input, "Edge list, line {} (\"{}\"): {}", line.number, excerpt(line.text), problem);
}

std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> filled;
  tables::Lines lines(text);
  while (const auto line = lines.next()) {
    if (!line->text.empty()) filled.push_back(*line);
  }
  return filled;
}

// Splits where the separator stands outside quotes and brackets, as in "Paris, TX",(1,2).
Fields fields_of(std::string_view text, std::string_view separator) {
  Fields fields;
  int depth = 0;
  bool quoted = false;
  size_t start = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    quoted ^= text[at] == '"';
    if (quoted) continue;
    if (text[at] == '(' || text[at] == '[') ++depth;
    if (text[at] == ')' || text[at] == ']') --depth;
    if (depth > 0 || at < start || !text.substr(at).starts_with(separator)) continue;
    fields.push_back(join(words_of(text.substr(start, at - start)), " "));
    start = at + separator.size();
  }
  fields.push_back(join(words_of(text.substr(start)), " "));
  return fields;
}

bool is_split_by(std::string_view text, std::string_view separator) {
  return text.find(separator) != std::string_view::npos && fields_of(text, separator).size() > 1;
}

bool is_edge(const Fields& words) { return words.size() == 2 || (words.size() == 3 && is_weight(words[2])); }

std::string arrow_in(std::string_view text) {
  static const Fields arrows = split(std::string(kArrows) + " --", ' ');
  const auto found =
      std::ranges::find_if(arrows, [text](const std::string& a) { return text.find(a) != std::string::npos; });
  return found == arrows.end() ? "" : *found;
}

// "1 -> 2", "A->B 4" and "A, B" would pass for edges, but nobody means a vertex named "->", "A->B" or "A,".
bool is_plain(const Line& line) {
  const Fields words = words_of(line.text);
  if (words.size() == 2 && start_of_attributes(line.text) < line.text.rfind(words[1])) return false;
  if (words.size() == 1) {
    return words[0][0] != '#' && !words[0].starts_with("```") && arrow_in(words[0]).empty() &&
           !is_split_by(words[0], ",") && !is_split_by(words[0], ";");
  }
  if (words.size() == 2 && !arrow_in(words[0]).empty() && is_weight(words[1])) return false;
  return words.empty() || (is_edge(words) && std::ranges::none_of(words, [](const std::string& word) {
                             return word == arrow_in(word) || word.back() == ',' || word.back() == ';';
                           }));
}

bool ends_in_number(const std::string& field) {
  return field.find(' ') != std::string::npos && is_weight(field.substr(field.rfind(' ') + 1));
}

Fields arrow_fields(const Line& line, std::string_view text, const std::string& arrow) {
  constexpr std::string_view kAdvice = "Write one edge a line, as A -> B or A -> B 4.";
  Fields fields = fields_of(text, arrow);
  if (fields.size() != 2 || fields[0].empty() || fields[1].empty()) refuse(line, kAdvice);
  // In "Node 1 -> Node 2", the last number is part of a name.
  const size_t last = fields[1].find_last_of(
      ends_in_number(fields[0]) && words_of(fields[1]).size() <= words_of(fields[0]).size() ? ",:" : " ,:");
  if (last != std::string::npos && is_weight(trim(fields[1].substr(last + 1)))) {
    fields.emplace_back(trim(fields[1].substr(last + 1)));
    fields[1].erase(fields[1].find_last_not_of(" ,:", last) + 1);
  }
  const auto has = [](const std::string& field, const char* part) { return field.find(part) != std::string::npos; };
  const bool leftovers = std::string_view("<-=").find(fields[0].back()) != std::string_view::npos ||
                         has(fields[0], " -") || fields[1].starts_with('>') || has(fields[1], " (") ||
                         has(fields[1], " [");
  if (leftovers || fields_of(fields[1], ",").size() > 1) refuse(line, kAdvice);
  return fields;
}

// As in "A B 1,5", "A, B 4" and "A B, B C".
bool mixes_separators(const Fields& fields) {
  const auto is_letters = [](const std::string& field) { return field.size() == 3 && field[1] == ' '; };
  return fields.size() == 2 && (ends_in_number(fields[0]) != ends_in_number(fields[1]) || is_letters(fields[0]));
}

// What a spreadsheet or a chat puts around the rows: an empty row, a code fence, a line that names the separator.
bool is_framing(std::string_view text) {
  return text.find_first_not_of(",; \t") == std::string_view::npos || text.starts_with("```") ||
         (text.size() == 5 && text.starts_with("sep="));
}

// An open quote or bracket would swallow the separators after it.
bool is_unclosed(std::string_view text) {
  return text.find_first_of(",;") != std::string_view::npos && fields_of(std::string(text) + '\n', "\n").size() == 1;
}

bool opens_comment(std::string_view text) {
  const bool has_mark = text.starts_with('#') || text.starts_with('%');
  return has_mark && (text.size() == 1 || text[1] == ' ' || text[1] == '\t');
}

// Empty for a comment.
Fields pasted_fields(const Line& line, Arrows& arrows) {
  std::string_view text = trim(line.text);
  Fields words = words_of(text);
  if (words.empty() || is_framing(text)) return {};
  const bool separated = is_split_by(text, ",") || is_split_by(text, ";") || is_unclosed(text);
  if (!separated && !opens_comment(text) && is_plain(line)) return words;
  if (is_remark(words[0])) return {};
  text = trim(text.substr(0, std::min(text.find(" #"), text.find("\t#"))));
  if (is_unclosed(text)) refuse(line, "A quote or bracket is not closed. A name cannot span lines.");
  if (text.ends_with(';') || text.ends_with(',')) text.remove_suffix(1);
  const bool is_tuple =
      text.size() > 2 && (text.front() == '(' || text.front() == '[') && text.find_first_of(")]") == text.size() - 1;
  if (is_tuple) text = text.substr(1, text.size() - 2);
  Fields fields;
  if (const std::string arrow = arrow_in(text); !arrow.empty()) {
    (arrow == "--" ? arrows.two_way : arrows.one_way) = true;
    if (arrows.one_way && arrows.two_way) refuse(line, "-- and -> are mixed. Write a two-way edge as two arrows.");
    fields = arrow_fields(line, text, arrow);
  }
  for (const std::string_view separator : {"\t", ";", ",", " "}) {
    if (fields.size() > 1) break;
    if (separator != " " && text.find(separator) == std::string_view::npos) continue;
    fields = fields_of(text, separator);
    if (separator == " " || separator == "\t") std::erase(fields, "");
    if (separator != "\t" && mixes_separators(fields))
      refuse(line, "Spaces and commas are mixed. Use one of them between fields, or quote the names.");
    if (fields.size() > 1 && separator != "," && separator != " " && fields_of(text, ",").size() > fields.size())
      refuse(line, "Commas and other separators are mixed. Use one of them between fields, or quote the names.");
  }
  for (std::string& field : fields) {
    if (field.ends_with(',')) field.pop_back();
    if (field.size() > 1 && field.front() == field.back() &&
        (field.back() == '"' || (is_tuple && field.back() == '\'')))
      field = field.substr(1, field.size() - 2);
    if (field.empty()) refuse(line, "A field is empty.");
  }
  return fields;
}

// NetworkX's attributes give a line its third field.
Fields fields_with_attributes(const Line& line, Arrows& arrows, std::string& weight_key) {
  const size_t start = start_of_attributes(line.text);
  if (start == std::string_view::npos || opens_comment(trim(line.text))) return pasted_fields(line, arrows);
  Fields fields = pasted_fields({line.number, line.text.substr(0, start)}, arrows);
  if (fields.empty()) return fields;
  if (fields.size() != 2) refuse(line, "Attributes follow the two ends of an edge.");
  Attribute weight = weight_among(line.text.substr(start), weight_key);
  if (weight.key.empty()) return fields;
  if (weight_key.empty()) weight_key = weight.key;
  if (weight.key != weight_key)
    refuse(line, fmt::format("Its weight is '{}', and an earlier one '{}'. Use one name.", excerpt(weight.key),
                             excerpt(weight_key)));
  fields.push_back(std::move(weight.value));
  return fields;
}

// Between semicolons, 2,5 is a number, and 1.200 may be 1200.
double weight_of(const Line& line, const std::string& field, tables::DecimalMarks& marks, EdgeList& list) {
  const tables::Numeral numeral(field);
  const bool is_as_typed = is_weight(field);
  marks.point |= is_as_typed && field.find('.') != std::string::npos;
  marks.comma |= numeral.with_point.empty() && numeral.is_number();
  if (marks.point && marks.comma) refuse(line, marks.advice(numeral));
  const bool has_two_values =
      !numeral.with_point.empty() && !numeral.with_comma.empty() && numeral.with_point != numeral.with_comma;
  if (is_as_typed && has_two_values && line.text.find(';') != std::string_view::npos)
    list.note("The point in a weight such as 1.200 was read as a decimal point.");
  if (is_as_typed) return read_double(field);
  if (has_two_values) refuse(line, tables::DecimalMarks().advice(numeral));
  if (!is_weight(numeral.with_comma)) refuse(line, "The third field, the weight, must be a finite number.");
  return read_double(numeral.with_comma);
}

bool names_ends(const Fields& fields) {
  return fields.size() > 1 && names_source(fields[0]) && names_target(fields[1]);
}

bool is_header(const Line& line, const Fields& fields) {
  if (fields.size() == 2) return names_ends(fields) && !is_plain(line);
  return fields.size() == 3 && !is_weight(fields[2]) && (names_ends(fields) || names_weight(fields[2]));
}

// What the opening comments say: SNAP's "# Directed graph: ..." or KONECT's "% asym unweighted".
std::optional<bool> direction_in_comments(const std::vector<Line>& lines) {
  for (const Line& line : lines) {
    const std::string_view text = trim(line.text);
    if (!is_remark(text)) break;
    const Fields words = words_of(lower_case(text.substr(std::min<size_t>(1, text.size()))));
    if (words.empty()) continue;
    if (text[0] == '%' && words[0] == "bip")
      refuse(line, "The two sides of this bipartite graph share their numbers. Give each vertex its own name.");
    if (text[0] == '%' && is_word_of(words[0], "sym asym")) return words[0] == "asym";
    const bool is_of_graph = words.size() == 1 || words[1].starts_with("graph") || words[1].starts_with("network");
    if (is_of_graph && is_word_of(words[0], "directed undirected")) return words[0] == "directed";
  }
  return std::nullopt;
}

// Whether a line that was split at its spaces may have meant something else.
bool is_doubtful(const Line& line, const Fields& fields) {
  const auto is_odd = [](const std::string& name) {
    return name.find_first_of("#%\"") == 0 || name.find_first_not_of("<>-=/:|") == std::string::npos ||
           !arrow_in(name).empty();
  };
  const std::string_view text = trim(line.text);
  const bool has_tab = text.find('\t') != std::string_view::npos;
  return fields == words_of(text) && (is_odd(fields[0]) || is_odd(fields[1]) ||
                                      std::ranges::count(fields[0], ',') != std::ranges::count(fields[1], ',') ||
                                      (has_tab && fields_of(text, "\t") != fields));
}

// A header that was not recognized leaves a first edge that touches no other.
bool may_begin_with_header(const Graph& graph) {
  if (graph.edges().size() < 2 || graph.edges()[0].to != 1) return false;
  if (std::any_of(graph.edges().begin() + 1, graph.edges().end(),
                  [](const Edge& e) { return std::min(e.from, e.to) < 2; }))
    return false;
  const std::string first = lower_case(graph.name(0));
  return is_word_of(first.substr(0, first.find_first_of("_ 1")), kColumnWords) ||
         (!is_weight(first) && is_weight(graph.name(2)));
}

// That is a doubt. This is more: the first edge has two names of columns, or the only two words among numbers. In
// the plain form it takes both, or the very words for a source and a target.
bool begins_with_header(const Graph& graph, bool plain) {
  if (!may_begin_with_header(graph) || graph.edges()[0].weight != 1) return false;
  const auto names_column = [&graph](Vertex vertex) {
    const std::string name = lower_case(graph.name(vertex));
    return is_word_of(name.substr(0, name.find_first_of("_ 12")), kColumnWords) || names_source(name) ||
           names_target(name);
  };
  bool others_are_numbers = true;
  bool others_name_columns = false;  // As in a list of edges u1 v1, u2 v2.
  for (Vertex vertex = 2; vertex < graph.size(); ++vertex) {
    others_are_numbers = others_are_numbers && is_weight(graph.name(vertex));
    others_name_columns = others_name_columns || (!others_are_numbers && names_column(vertex));
  }
  const bool stands_out = others_are_numbers && !is_weight(graph.name(1));
  const bool names_columns = names_column(0) && names_column(1) && !others_name_columns;
  if (!plain) return stands_out || names_columns;
  return names_columns && (stands_out || names_ends({graph.name(0), graph.name(1)}));
}

// As in programming contests, where the first line gives the numbers of vertices and of edges.
bool may_begin_with_counts(const Graph& graph, size_t edge_lines) {
  if (graph.edges().size() < 2 || graph.edges()[0].to != 1 || count_in(graph.name(1)) != edge_lines - 1) return false;
  const std::optional<size_t> size = count_in(graph.name(0));
  for (Vertex vertex = 2; vertex < graph.size() && size; ++vertex) {
    if (count_in(graph.name(vertex)).value_or(SIZE_MAX) > *size) return false;
  }
  return size.has_value();
}

struct Reading {
  EdgeList list;
  size_t first_edge_line = 0;
  size_t edge_lines = 0;

  void doubt(size_t number, Vertex from, Vertex to) {
    list.note(fmt::format(
        R"(Edge list, line {} was read as an edge from "{}" to "{}". If it is not one, rewrite or remove it.)", number,
        excerpt(list.graph.name(from)), excerpt(list.graph.name(to))));
  }
};

Reading read_lines(const std::vector<Line>& lines, bool plain, EdgeList empty) {
  Reading reading{std::move(empty)};
  EdgeList& list = reading.list;
  Arrows arrows;
  const Fields keys = plain ? Fields() : keys_of_numbers(lines);
  std::string weight_key = keys.size() == 1 ? keys[0] : "";
  if (keys.size() > 1) {
    list.note(
        fmt::format("Each edge has weight 1. To use an attribute such as '{}', name it 'weight'.", excerpt(keys[0])));
  }
  tables::DecimalMarks marks;
  bool first = true;
  for (const Line& line : lines) {
    const Fields fields = plain ? words_of(line.text) : fields_with_attributes(line, arrows, weight_key);
    if (fields.empty()) continue;
    if (std::exchange(first, false) && is_header(line, fields)) continue;
    if (fields.size() > 3) {
      refuse(line,
             "A line is 'from to [weight]', or one vertex. Put commas between names with spaces. Further columns "
             "need a header, such as source,target,type,weight.");
    }
    const double weight = fields.size() == 3 ? weight_of(line, fields[2], marks, list) : 1;
    const Vertex from = list.graph.add_vertex(fields[0]);
    if (fields.size() == 1) continue;
    const Vertex to = list.graph.add_vertex(fields[1]);
    list.add_edge(from, to, weight);
    if (is_doubtful(line, fields)) reading.doubt(line.number, from, to);
    if (reading.edge_lines++ == 0) reading.first_edge_line = line.number;
  }
  if (!weight_key.empty() && weight_key != "weight")
    list.note(fmt::format("The attribute '{}' was read as the weight.", excerpt(weight_key)));
  if (arrows.two_way && list.graph.directed())
    list.note("Edges written with -- were read as one-way. Set 'directed' to false.");
  return reading;
}

bool has_one_way_arrow(std::string_view text, const std::vector<Line>& lines) {
  if (arrow_in(text).empty()) return false;
  Arrows arrows;
  std::string weight_key;
  for (const Line& line : lines) fields_with_attributes(line, arrows, weight_key);
  return arrows.one_way;
}

EdgeList read_any_lines(std::string_view text, std::optional<bool> directed) {
  std::vector<Line> lines = lines_of(text);
  const bool plain = std::ranges::all_of(
      lines, [&directed](const Line& line) { return is_plain(line) && (directed || !opens_comment(line.text)); });
  const bool is_math_graphers = plain && directed;
  std::optional<bool> stated = plain ? std::nullopt : direction_in_comments(lines);
  if (!is_math_graphers) {
    if (std::optional<EdgeList> table = read_edge_table(text, directed, stated)) return *std::move(table);
  }
  if (!directed && !plain && has_one_way_arrow(text, lines)) stated = true;
  Reading reading = read_lines(lines, plain, EdgeList(directed, stated));
  if (!is_math_graphers && begins_with_header(reading.list.graph, plain)) {
    const size_t header = reading.first_edge_line;
    std::erase_if(lines, [header](const Line& line) { return line.number == header; });
    reading.list = EdgeList(directed, stated);  // Frees the first graph before the second is built.
    reading = read_lines(lines, plain, std::move(reading.list));
    reading.list.note(fmt::format("Edge list, line {} was read as a header. If it is an edge, move it down.", header));
  }
  const Graph& graph = reading.list.graph;
  if (reading.list.notes.empty() &&
      (may_begin_with_header(graph) || (!directed && may_begin_with_counts(graph, reading.edge_lines))))
    reading.doubt(reading.first_edge_line, 0, 1);
  return std::move(reading.list);
}

}  // namespace

EdgeList read_edge_list(std::string_view text, std::optional<bool> directed) {
  EdgeList list = read_any_lines(without_byte_order_mark(text), directed);
  if (list.graph.size() == 0)
    fail(Fault::bad_input, "The edge list is empty. Write a line 'from to [weight]' for each edge.");
  if (list.graph.edges().empty() && (!directed || text.find('-') != std::string_view::npos))
    list.note("Each line was read as one vertex. For an edge, write A B or A -> B.");
  return list;
}

}  // namespace reckon::graphs
