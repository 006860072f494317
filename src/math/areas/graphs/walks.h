// What the ops of math-grapher compute on a graph of doubles, and the second routes that confirm it.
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

GraphAnalysis analysis_of(const graphs::Graph& graph);  // Fails with too_large past 1,000 vertices.
// Infinite where there is no edge, and 0 from a vertex to itself.
double matrix_entry(const graphs::Graph& graph, graphs::Vertex from, graphs::Vertex to);
void refuse_negative_weights(const graphs::Graph& graph);

bool is_analysis(const graphs::Graph& graph, const GraphAnalysis& found);
// Neighbours are visited in the order of the edges, so just one order passes.
bool is_visiting_order(const graphs::Graph& graph, graphs::Vertex start, const graphs::Vertices& order,
                       bool depth_first);

// For cells, whose values have no status: each is confirmed, or fails with `unable`.
GraphAnalysis analyze(const graphs::Graph& graph);
graphs::Vertices visiting_order(const graphs::Graph& graph, const std::string& start, bool depth_first);
std::vector<double> checked_distances(const graphs::Graph& graph, const std::string& start);

}  // namespace reckon
