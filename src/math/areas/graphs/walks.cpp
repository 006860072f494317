#include "math/areas/graphs/walks.h"

#include <cmath>

#include "base/failure.h"
#include "base/text.h"
#include "math/graph/traversal.h"
#include "math/oracles/igraph.h"

namespace reckon {
namespace {

constexpr graphs::Vertex kMostAnalyzed = 1000;

void confirm(bool agreed) {
  if (!agreed) fail(Fault::unable, "Two methods disagree on this graph, so the result is withheld.");
}

}  // namespace

GraphAnalysis analyze(const graphs::Graph& graph) {
  if (graph.size() > kMostAnalyzed) {
    fail(Fault::too_large, "graph_analyze builds a matrix, and takes at most 1,000 vertices, not {}. Try graph_bfs.",
         graph.size());
  }
  GraphAnalysis found{false, graphs::weak_components(graph), graphs::strong_components(graph),
                      graphs::topological_order(graph)};
  found.has_cycle = graph.directed() ? !found.order : graph.edges().size() + found.components.size() > graph.size();
  confirm(found.has_cycle != igraph::is_acyclic(graph) &&
          found.components.size() == igraph::count_components(graph, false) &&
          found.strong_components.size() == igraph::count_components(graph, true));
  return found;
}

double matrix_entry(const graphs::Graph& graph, graphs::Vertex from, graphs::Vertex to) {
  const graphs::Edge* edge = graph.edge(from, to);
  return from == to ? 0 : edge != nullptr ? edge->weight : INFINITY;
}

graphs::Vertices visiting_order(const graphs::Graph& graph, const std::string& start, bool depth_first) {
  const graphs::Vertex root = graph.named(start);
  graphs::Vertices order = depth_first ? graphs::depth_first(graph, root) : graphs::breadth_first(graph, root);
  confirm(order.size() == igraph::count_reachable(graph, root));
  return order;
}

void refuse_negative_weights(const graphs::Graph& graph) {
  for (const graphs::Edge& edge : graph.edges()) {
    if (edge.weight >= 0) continue;
    fail(Fault::bad_input, R"(The edge from "{}" to "{}" has a negative weight. This op needs weights of 0 or more.)",
         excerpt(graph.name(edge.from)), excerpt(graph.name(edge.to)));
  }
}

std::vector<double> checked_distances(const graphs::Graph& graph, const std::string& start) {
  const graphs::Vertex root = graph.named(start);
  refuse_negative_weights(graph);
  std::vector<double> distances = igraph::distances_from(graph, root);
  confirm(distances == graphs::distances_from(graph, root));
  return distances;
}

}  // namespace reckon
