#include "math/areas/graphs/question.h"

#include "math/areas/graphs/walks.h"

namespace reckon {

const ScaledGraph& OnGraph::scaled() const {
  if (!scaled_) scaled_ = read_graph(term);
  return *scaled_;
}

const graphs::Graph& OnGraph::lengths() const {
  refuse_negative_weights(graph());
  return graph();
}

Candidate OnGraph::ignoring_directions(Expr value) const {
  Candidate candidate(std::move(value));
  if (graph().directed()) candidate.remarks.note("The directions of the edges were ignored.");
  return candidate;
}

Check OnGraph::agreement(bool agrees, const std::string& method) const {
  return scaled().exact ? exactly_if(agrees, method) : tested_if(agrees, method + ", to 11 digits");
}

Expr vertex_lists(const graphs::Graph& graph, const std::vector<graphs::Vertices>& groups) {
  Exprs lists;
  for (const graphs::Vertices& members : groups) lists.push_back(vertex_list(graph, members));
  return list(lists);
}

std::optional<std::vector<graphs::Vertices>> vertex_lists_in(const graphs::Graph& graph, const Expr& lists) {
  if (!lists.is_list()) return std::nullopt;
  std::vector<graphs::Vertices> groups;
  for (const Expr& names : lists.args()) {
    std::optional<graphs::Vertices> members = vertices_in(graph, names);
    if (!members) return std::nullopt;
    groups.push_back(*std::move(members));
  }
  return groups;
}

graphs::Graph without_edges(const graphs::Graph& graph) {
  graphs::Graph bare(false);
  for (graphs::Vertex vertex = 0; vertex < graph.size(); ++vertex) bare.add_vertex(graph.name(vertex));
  return bare;
}

}  // namespace reckon
