// Second routes from a text to its graph.
#include <algorithm>
#include <charconv>
#include "base/text.h"
#include "math/areas/graphs/making.h"
#include "math/graph/formats.h"
#include "math/table/unicode.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

// Knows only lines of 'from', 'from to' and 'from to weight', with spaces, commas, semicolons or an arrow between.
std::optional<graphs::Graph> read_plainly(std::string text, bool directed) {
  for (size_t at = text.find("->"); at != std::string::npos; at = text.find("->", at)) text.replace(at, 2, "  ");
  std::ranges::replace_if(
      text, [](char c) { return c == '\t' || c == ',' || c == ';'; }, ' ');
  graphs::Graph graph(directed);
  for (const std::string& line : split(text, '\n')) {
    const std::vector<std::string> words = split(line, ' ');
    if (words.empty() || words.size() > 3) return std::nullopt;
    double weight = 1;
    if (words.size() == 3) {
      const char* end = words[2].data() + words[2].size();
      const auto [stop, error] = std::from_chars(words[2].data(), end, weight);
      if (stop != end || error != std::errc() || !std::isfinite(weight)) return std::nullopt;
    }
    const graphs::Vertex from = graph.add_vertex(words[0]);
    if (words.size() > 1) graph.add_edge(from, graph.add_vertex(words[1]), weight);
  }
  return graph;
}

// Punctuation may mark a heading or a comment, or be part of a name.
bool has_one_reading(std::string_view text) {
  return std::ranges::all_of(text,
                             [](unsigned char c) { return std::isalnum(c) != 0 || c == ' ' || c == '\n' || c == '.'; });
}

}  // namespace

Check test_listed_graph(const ListedGraph& q, const Candidate& answer) {
  if (!is_graph_term(answer.value)) return refuted();
  if (q.edges.has_decimals()) return unchecked("a rounded weight was taken as exact");
  // The kernel compares names byte by byte.
  const auto is_decomposed = [](const Expr& e) { return e.is(Kind::text) && tables::composed(e.name()) != e.name(); };
  const bool may_merge = any_part(q.edges, is_decomposed) || any_part(q.first_vertices(), is_decomposed);
  return may_merge ? unchecked("two spellings of one name are one vertex") : refuted();
}

Check test_edge_list(const EdgeListText& q, const Candidate& answer) {
  if (!is_graph_term(answer.value)) return refuted();
  const std::optional<graphs::Graph> plain = read_plainly(q.text(), q.directed == "true");
  if (plain && graph_expr(*plain) == answer.value) return tested("a second reader gives the same graph");
  return plain && has_one_reading(q.text()) ? refuted() : unchecked("the second reader knows only plain lines");
}

Check test_graph6(const Graph6Text& q, const Candidate& answer) {
  if (!is_graph_term(answer.value)) return refuted();
  const ScaledGraph scaled = read_graph(answer.value);
  const graphs::Graph& graph = scaled.graph;
  // The encoding holds no names, directions, loops or weights.
  for (graphs::Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    if (graph.name(vertex) != std::to_string(vertex) || graph.edge(vertex, vertex) != nullptr) return refuted();
  }
  if (graph.directed() || std::ranges::any_of(scaled.weights, [](const Rational& w) { return w != 1; }))
    return refuted();
  constexpr std::string_view kHeader = ">>graph6<<";
  std::string_view text = trim(without_byte_order_mark(q.text));
  if (text.starts_with(kHeader)) text.remove_prefix(kHeader.size());
  const std::string code = graphs::write_graph6(graph);
  return exactly_if(text == code || text == "~??" + code, "encoded again");  // A small size may be written at length.
}

}  // namespace reckon
