// Tells the formats apart, by how a text begins.
#include "math/graph/formats.h"

#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "base/text.h"
#include "math/graph/attributes.h"
#include "math/graph/words.h"

namespace reckon::graphs {
namespace {

constexpr size_t kOpeningBytes = 4096;  // Of a line. Every signature is shorter.

[[noreturn]] void refuse_format(std::string_view name) {
  fail(Fault::bad_input,
       "This is {}, which is not read. Save a table as CSV, and a graph as an edge list, GML, DIMACS, Matrix Market or "
       "graph6; or read it with sage_exec.",
       name);
}

// The text from its first line that is neither blank, nor a comment, nor a code fence.
std::string_view past_comments(std::string_view text) {
  tables::Lines lines(text);
  while (const auto line = lines.next()) {
    const std::string_view content = trim(line->text);
    if (!is_remark(content)) return text.substr(static_cast<size_t>(content.data() - text.data()));
  }
  return {};
}

bool is_dot(std::string_view opening, const Fields& words) {
  if (words.empty()) return false;
  const std::string& kind = words[words.size() > 1 && words[0] == "strict" ? 1 : 0];
  if (!is_word_of(kind.substr(0, kind.find('{')), "graph digraph")) return false;
  // Its brace is on that line, or opens the next.
  const size_t brace = opening.find('{');
  return brace != std::string_view::npos &&
         trim(opening.substr(0, brace)).find_first_of("\r\n") == std::string_view::npos;
}

bool is_json(std::string_view opening) {
  const std::string_view second = trim(opening.substr(std::min<size_t>(1, opening.size())));
  if (opening.starts_with('{')) return second.starts_with('"') || second.starts_with('\'');
  return opening.starts_with('[') &&
         (second.starts_with('[') || second.starts_with('{') || opening.find_first_of("\r\n") == 1);
}

// Empty if it is none of them. Both arguments are in lower case, and `words` are those of the first line.
std::string_view foreign_format(std::string_view opening, const Fields& words) {
  const auto has = [opening](std::string_view part) { return opening.find(part) != std::string_view::npos; };
  const std::string first = words.empty() ? "" : words[0];
  const std::string second = words.size() < 2 ? "" : words[1];
  if (opening.starts_with('<')) {
    if (has("<graphml")) return "GraphML";
    if (has("<gexf")) return "GEXF";
    if (has("<html") || has("<table")) return "HTML";
    if (opening.starts_with("<?xml") || (has("</") && words.back().ends_with('>'))) return "XML";
  }
  if (is_json(opening)) return "JSON";
  if (is_dot(opening, words)) return "Graphviz's DOT";
  if (is_word_of(first, "graph flowchart") && is_word_of(second.substr(0, second.find(';')), "td tb bt lr rl"))
    return "Mermaid";
  if (is_word_of(first, "*vertices *network *edges *arcs")) return "Pajek";
  if (first == "*node" && second == "data") return "Netdraw's VNA";
  if (first.starts_with("nodedef>")) return "GDF";
  if (first == "leda.graph") return "LEDA";
  if (first == "(tlp") return "Tulip";
  if (is_word_of(first, "dl dl,") && has("data:")) return "UCINET's DL";
  if (is_word_of(first, "name name:") && has("dimension") && has("_section")) return "TSPLIB";
  if (first.starts_with(">>sparse6<<")) return "sparse6";
  if (first.starts_with(">>digraph6<<")) return "digraph6";
  return "";
}

bool is_gml(std::string_view opening) {
  for (const std::string_view key : {"creator", "version"}) {
    if (opening.starts_with(key))
      opening = trim(opening.substr(std::min(opening.find_first_of("\r\n"), opening.size())));
  }
  constexpr std::string_view kKey = "graph";
  return opening.starts_with(kKey) && trim(opening.substr(kKey.size())).starts_with('[');
}

// By its line "p kind vertices edges", or else because it is all lines "e from to".
bool is_dimacs(std::string_view text, bool prefers_plain) {
  bool has_edges = false;
  tables::Lines lines(text);
  while (const auto line = lines.next()) {
    const Fields words = words_of(line->text);
    if (words.empty() || words[0] == "c" || is_remark(line->text)) continue;
    if (words.size() == 4 && words[0] == "p" && count_in(words[2]) && count_in(words[3])) return true;
    const bool is_edge_line = (words.size() == 3 || words.size() == 4) && words[0] == "e" && count_in(words[1]);
    if (prefers_plain || !is_edge_line || !count_in(words[2])) return false;
    has_edges = true;
  }
  return has_edges;
}

bool has_six_bit_characters(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](char c) { return c >= '?' && c <= '~'; });
}

// One that was cut short must not pass for the name of a vertex, and no name has these signs.
bool is_one_graph6(std::string_view text) {
  const std::string_view first = trim(tables::Lines(text).next().value_or(tables::Line{}).text);
  if (first.size() > 1 && has_six_bit_characters(first.substr(1)) && (first[0] == ':' || first[0] == '&'))
    refuse_format(first[0] == ':' ? "sparse6" : "digraph6");
  const bool has_signs = has_six_bit_characters(first) && first.find_first_of("?@\\^`|~") != std::string_view::npos;
  if (first.size() == text.size()) return has_signs || is_graph6(first);
  tables::Lines lines(text);
  while (const auto line = lines.next()) {
    if (!trim(line->text).empty() && !is_graph6(trim(line->text))) return false;
  }
  refuse_format("a list of several graphs in graph6");
}

bool is_adjacency_matrix(std::string_view text) {
  constexpr size_t kFewestRows = 3;  // "0 1", "1 0" is one graph either way.
  size_t rows = 0;
  size_t size = 0;
  tables::Lines lines(text);
  while (const auto line = lines.next()) {
    std::string spaced(line->text);
    std::ranges::replace_if(
        spaced, [](char c) { return c == ',' || c == ';'; }, ' ');
    const Fields entries = words_of(spaced);
    if (entries.empty()) continue;
    if (rows == 0) size = entries.size();
    const bool is_numeric = std::ranges::all_of(entries, is_weight);
    if (!is_numeric || entries.size() != size || rows == size || read_double(entries[rows++]) != 0) return false;
  }
  return rows == size && rows >= kFewestRows;
}

}  // namespace

EdgeList::EdgeList(std::optional<bool> directed, std::optional<bool> stated)
    : graph(directed != false && stated.value_or(directed.has_value())) {
  if (directed == true && stated == false) note("The text says that its graph is undirected, so it was read so.");
  if (directed == false && stated == true) note("The text's directions were ignored, since 'directed' is false.");
}

void EdgeList::note(const std::string& text) {
  constexpr size_t kMostNotes = 5;  // More would bury the result.
  if (notes.size() < kMostNotes && std::ranges::count(notes, text) == 0) notes.push_back(text);
}

void EdgeList::add_edge(Vertex from, Vertex to, double weight) {
  const Edge* earlier = graph.edge(from, to);
  lost_a_weight |= earlier != nullptr && earlier->weight != weight;
  graph.add_edge(from, to, weight);
}

void EdgeList::add_numbered_vertices(size_t count) {
  require_within_limit(count);
  for (size_t number = graph.size() + 1; number <= count; ++number) graph.add_vertex(std::to_string(number));
}

Format format_of(std::string_view text, bool prefers_plain) {
  text = trim(without_byte_order_mark(text));
  tables::Lines lines(text);
  for (auto line = lines.next(); line && is_remark(trim(line->text)); line = lines.next()) {
    if (is_matrix_market_banner(line->text)) return Format::matrix_market;
  }
  const std::string_view content = past_comments(text);
  const std::string opening = lower_case(content.substr(0, kOpeningBytes));
  if (is_gml(opening)) return Format::gml;
  const Fields words = words_of(tables::Lines(opening).next().value_or(tables::Line{}).text);
  if (const std::string_view name = foreign_format(opening, words); !name.empty()) refuse_format(name);
  if (is_dimacs(content, prefers_plain)) return Format::dimacs;
  if (text.starts_with(">>graph6<<")) return Format::graph6;
  return !prefers_plain && !text.empty() && is_one_graph6(text) ? Format::graph6 : Format::edge_list;
}

void refuse_by_extension(std::string_view extension) {
  if (is_word_of(extension, "adjlist multiline_adjlist")) refuse_format("an adjacency list");
  if (is_word_of(extension, "metis graph")) refuse_format("METIS");
  if (is_word_of(extension, "json jsonl")) refuse_format("JSON");
  if (is_word_of(extension, "dot gv")) refuse_format("Graphviz's DOT");
  if (extension == "lgl") refuse_format("LGL");
  if (extension == "tgf") refuse_format("the Trivial Graph Format");
}

void refuse_lookalikes(std::string_view edge_list) {
  const std::string_view content = past_comments(without_byte_order_mark(edge_list));
  if (is_adjacency_matrix(content)) refuse_format("an adjacency matrix");
  bool lists_neighbours = !content.empty();
  tables::Lines lines(content);
  for (auto line = lines.next(); line && lists_neighbours; line = lines.next()) {
    const Fields words = words_of(line->text);
    const bool has_colon = words.empty() || words[0].ends_with(':') || (words.size() > 1 && words[1] == ":");
    lists_neighbours = has_colon && start_of_attributes(line->text) == std::string_view::npos;
  }
  if (lists_neighbours) refuse_format("an adjacency list");
  // It lists the vertices, then "#", then the edges.
  tables::Lines again(content);
  size_t marks = 0;
  while (const auto line = again.next()) marks += line->text == "#" ? 1 : line->text.starts_with('#') ? 2 : 0;
  if (marks == 1 && !trim(content).ends_with('#')) refuse_format("the Trivial Graph Format");
}

}  // namespace reckon::graphs
