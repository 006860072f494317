// What the ops of math-grapher compute, each confirmed by igraph. A disagreement fails with `unable`.
#pragma once

#include <optional>

#include "math/graph/graph.h"

namespace reckon {

struct GraphAnalysis {
  bool has_cycle;
  std::vector<graphs::Vertices> components;
  std::vector<graphs::Vertices> strong_components;
  std::optional<graphs::Vertices> order;
};

GraphAnalysis analyze(const graphs::Graph& graph);  // Fails with too_large past 1,000 vertices.
// Infinite where there is no edge, and 0 from a vertex to itself.
double matrix_entry(const graphs::Graph& graph, graphs::Vertex from, graphs::Vertex to);
graphs::Vertices visiting_order(const graphs::Graph& graph, const std::string& start, bool depth_first);
std::vector<double> checked_distances(const graphs::Graph& graph, const std::string& start);
void refuse_negative_weights(const graphs::Graph& graph);

}  // namespace reckon
