// Walks whose order is part of their result. igraph visits neighbours by number, so it can only check these.
#pragma once

#include <optional>

#include "math/graph/graph.h"

namespace reckon::graphs {

Vertices breadth_first(const Graph& graph, Vertex start);
Vertices depth_first(const Graph& graph, Vertex start);         // Preorder.
std::vector<Vertices> weak_components(const Graph& graph);      // Each breadth first.
std::vector<Vertices> strong_components(const Graph& graph);    // Tarjan's: in reverse topological order, roots last.
std::optional<Vertices> topological_order(const Graph& graph);  // Kahn's, first in and first out.
std::vector<double> distances_from(const Graph& graph, Vertex start);  // No weight is negative.
std::optional<size_t> shortest_cycle(const Graph& undirected);         // Its length. Loops do not count.

}  // namespace reckon::graphs
