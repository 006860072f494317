#include "math/areas/graphs/making.h"

#include "math/graph/formats.h"

namespace reckon {

Candidate by_listing(const ListedGraph& q) {
  if (!q.first_vertices().is_list()) fail(Fault::bad_input, "'vertices' is a list of names.");
  std::vector<std::string> notes;
  Candidate candidate(make_graph(q.edges, q.directed, q.first_vertices().args(), notes));
  candidate.remarks.notes = std::move(notes);
  return candidate;
}

Candidate by_reading_lines(const EdgeListText& q) {
  graphs::EdgeList read = graphs::read_edge_list(q.text, q.directed == "true");
  Candidate candidate(graph_expr(read.graph));
  candidate.remarks.notes = std::move(read.notes);
  return candidate;
}

Candidate by_decoding_graph6(const Graph6Text& q) { return graph_expr(graphs::read_graph6(q.text)); }

}  // namespace reckon
