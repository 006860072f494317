// A text that is all in math-grapher's form, `from to [weight]` between spaces, is read as it is there. Any other text
// may also have comments, a header row, arrows, and commas, semicolons or tabs between fields that may be quoted.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/failure.h"
#include "base/text.h"
#include "math/graph/formats.h"

namespace reckon::graphs {
namespace {

using Fields = std::vector<std::string>;
constexpr std::string_view kArrows = "--> -> → =>";
constexpr std::string_view kSourceWords = "from source src";
constexpr std::string_view kTargetWords = "to target dst dest destination";
constexpr std::string_view kColumnWords =
    "from to u v id node vertex source target parent child start end head tail origin";
constexpr std::string_view kWeightWords = "weight w cost distance dist length capacity value";

struct Line {
  size_t number;
  std::string_view text;
};

struct Arrows {
  bool one_way = false;
  bool two_way = false;
};

[[noreturn]] void refuse(const Line& line, std::string_view problem) {
  fail(Fault::bad_input, "Edge list, line {} (\"{}\"): {}", line.number, excerpt(line.text), problem);
}

Fields words_of(std::string_view text) {
  Fields words(1);
  for (size_t at = 0, start = 0; at < text.size(); start = at) {
    if (!is_space(next_character(text, at).value_or(0))) {
      words.back() += text.substr(start, at - start);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  for (size_t number = 1; !text.empty(); ++number) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    if (end > 0) lines.push_back({number, text.substr(0, end)});
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return lines;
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

bool is_weight(std::string_view word) { return std::isfinite(read_double(word)); }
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
  if (words.size() == 1) {
    return words[0][0] != '#' && !words[0].starts_with("```") && arrow_in(words[0]).empty() &&
           fields_of(words[0], ",").size() == 1 && fields_of(words[0], ";").size() == 1;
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

// Empty for a comment.
Fields pasted_fields(const Line& line, Arrows& arrows) {
  std::string_view text = trim(line.text);
  Fields words = words_of(text);
  if (is_framing(text)) return {};
  const bool separated = fields_of(text, ",").size() > 1 || fields_of(text, ";").size() > 1 || is_unclosed(text);
  if (is_plain(line) && words[0] != "#" && !separated) return words;
  if (words[0][0] == '#' || words[0].starts_with("//")) return {};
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

bool names_ends(const Fields& fields) {
  return fields.size() > 1 && is_word_of(lower_case(fields[0]), kSourceWords) &&
         is_word_of(lower_case(fields[1]), kTargetWords);
}

bool is_header(const Line& line, const Fields& fields) {
  if (fields.size() == 2) return names_ends(fields) && !is_plain(line);
  return fields.size() == 3 && !is_weight(fields[2]) &&
         (names_ends(fields) || is_word_of(lower_case(fields[2]), kWeightWords));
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

}  // namespace

EdgeList read_edge_list(std::string_view text, std::optional<bool> directed) {
  const std::vector<Line> lines = lines_of(without_byte_order_mark(text));
  const bool plain = std::ranges::all_of(lines, is_plain);
  Arrows arrows;
  if (!directed && !plain) {
    for (const Line& line : lines) pasted_fields(line, arrows);
  }
  EdgeList list{Graph(directed.value_or(arrows.one_way)), {}};
  const auto doubt = [&list](size_t number, Vertex from, Vertex to) {
    if (list.notes.size() == 5) return;
    list.notes.push_back(fmt::format(
        R"(Edge list, line {} was read as an edge from "{}" to "{}". If it is not one, rewrite or remove it.)", number,
        excerpt(list.graph.name(from)), excerpt(list.graph.name(to))));
  };
  size_t first_edge_line = 0;
  bool first = true;

  for (const Line& line : lines) {
    const Fields fields = plain ? words_of(line.text) : pasted_fields(line, arrows);
    if (fields.empty()) continue;
    if (std::exchange(first, false) && is_header(line, fields)) continue;
    if (fields.size() > 3)
      refuse(line, "A line is 'from to [weight]', or one vertex. Put commas between names with spaces.");
    if (fields.size() == 3 && !is_weight(fields[2]))
      refuse(line, "The third field, the weight, must be a finite number.");
    const Vertex from = list.graph.add_vertex(fields[0]);
    if (fields.size() == 1) continue;
    const Vertex to = list.graph.add_vertex(fields[1]);
    list.graph.add_edge(from, to, fields.size() == 3 ? read_double(fields[2]) : 1);
    if (is_doubtful(line, fields)) doubt(line.number, from, to);
    if (first_edge_line == 0) first_edge_line = line.number;
  }
  if (list.notes.empty() && may_begin_with_header(list.graph)) doubt(first_edge_line, 0, 1);
  if (list.graph.edges().empty() && text.find('-') != std::string_view::npos)
    list.notes.emplace_back("Each line was read as one vertex. For an edge, write A B or A -> B.");

  if (arrows.two_way && list.graph.directed())
    list.notes.emplace_back("Edges written with -- were read as one-way. Set 'directed' to false.");
  if (list.graph.size() == 0)
    fail(Fault::bad_input, "The edge list is empty. Write a line 'from to [weight]' for each edge.");
  return list;
}

}  // namespace reckon::graphs
