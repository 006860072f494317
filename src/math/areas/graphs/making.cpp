#include "math/areas/graphs/making.h"

#include "math/graph/formats.h"
#include "math/language/file_forms.h"

namespace reckon {

Expr ListedGraph::as_given(std::vector<std::string>& notes) const {
  if (!first_vertices().is_list()) fail(Fault::bad_input, "'vertices' is a list of names.");
  const std::string* text = text_behind(edges);
  if (text == nullptr && !is_graph_term(edges))
    return Expr::node(Kind::call, {edges, directed, first_vertices()}, "graph");
  if (directed != boolean(true) && directed != boolean(false)) fail(Fault::bad_input, "'directed' is true or false.");
  const bool is_asked = argument("directed").written.has_value();
  Expr graph = edges;
  if (text != nullptr) {
    graphs::EdgeList read = read_graph_text(*text, is_asked ? std::optional(directed == boolean(true)) : std::nullopt);
    notes = std::move(read.notes);
    graph = graph_expr(read.graph);
  }
  const bool is_turned = text == nullptr && is_asked && directed != graph[1];
  if (is_turned && directed == boolean(true)) notes.emplace_back("Each edge was directed as it is listed.");
  Exprs all = first_vertices().args();
  all.insert(all.end(), graph[2].args().begin(), graph[2].args().end());
  return Expr::node(Kind::call, {graph[0], is_turned ? directed : graph[1], list(all)}, "graph");
}

Candidate by_listing(const ListedGraph& q) {
  std::vector<std::string> notes;
  const Expr given = q.as_given(notes);
  Candidate candidate(make_graph(given[0], given[1], given[2].args(), notes));
  candidate.remarks.notes = std::move(notes);
  return candidate;
}

std::string EdgeListText::text() const {
  const std::string* own = text_behind(given_text);
  if (own == nullptr)
    fail(Fault::bad_input, "'text' is an edge list in quotes, or a file. For a list, use graph(...).");
  return *own;
}

Candidate by_reading_lines(const EdgeListText& q) {
  graphs::EdgeList read = read_graph_text(q.text(), q.directed == "true", true);
  Candidate candidate(graph_expr(read.graph));
  candidate.remarks.notes = std::move(read.notes);
  return candidate;
}

Candidate by_decoding_graph6(const Graph6Text& q) { return graph_expr(graphs::read_graph6(q.text)); }

}  // namespace reckon
