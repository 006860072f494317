// Walks take neighbours in the order of the edges. Distances are Dijkstra's, so no weight may be negative.
#include "math/areas/graphs/walking.h"

#include "math/areas/graphs/walks.h"
#include "math/graph/traversal.h"
#include "math/oracles/igraph.h"

namespace reckon {

Candidate by_analysis(const OnGraph& q) {
  const graphs::Graph& graph = q.graph();
  const GraphAnalysis found = analysis_of(graph);
  Exprs rows;
  for (graphs::Vertex from = 0; from < graph.size(); ++from) {
    Exprs row;
    for (graphs::Vertex to = 0; to < graph.size(); ++to) row.push_back(q.scaled().value(matrix_entry(graph, from, to)));
    rows.push_back(list(row));
  }
  Exprs fields;
  for (const Expr& value :
       {boolean(found.has_cycle), vertex_lists(graph, found.components), vertex_lists(graph, found.strong_components),
        found.order ? vertex_list(graph, *found.order) : boolean(false), list(rows)}) {
    fields.push_back(list({Expr::text(std::string(kAnalysisFields.at(fields.size()))), value}));
  }
  return list(fields);
}

Candidate by_breadth(const FromVertex& q) { return vertex_list(q.graph(), graphs::breadth_first(q.graph(), q.root())); }

Candidate by_depth(const FromVertex& q) { return vertex_list(q.graph(), graphs::depth_first(q.graph(), q.root())); }

Candidate by_dijkstra(const FromVertex& q) {
  const graphs::Vertex root = q.root();
  Exprs rows;
  for (const double distance : igraph::distances_from(q.lengths(), root))
    rows.push_back(
        list({vertex_expr(q.graph(), static_cast<graphs::Vertex>(rows.size())), q.scaled().value(distance)}));
  return list(rows);
}

// The distances themselves will not do as ranks, since a weight may be 0. The numbers of edges will.
Proof ranks_on_shortest_paths(const FromVertex& q, const Candidate& /*answer*/, const Statement& /*statement*/) {
  const graphs::Graph& graph = q.lengths();
  const std::vector<double> far = graphs::distances_from(graph, q.root());
  Exprs ranks(graph.size());
  graphs::Vertices reached = {q.root()};
  ranks[q.root()] = 1;
  for (size_t i = 0; i < reached.size(); ++i) {
    for (const graphs::Step& step : graph.steps(reached[i])) {
      if (ranks[step.to] != 0 || far[reached[i]] + graph.edges()[step.edge].weight != far[step.to]) continue;
      ranks[step.to] = ranks[reached[i]].integer().get_si() + 1;
      reached.push_back(step.to);
    }
  }
  return {.certificate = std::move(ranks)};
}

}  // namespace reckon
