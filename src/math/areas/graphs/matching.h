// Matchings in general graphs, from Boost.Graph: igraph has them only for bipartite ones.
#pragma once

#include "math/graph/graph.h"

namespace reckon {

using Matching = std::vector<std::pair<graphs::Vertex, graphs::Vertex>>;

Matching largest_matching(const graphs::Graph& undirected);
// Gallai and Edmonds's parts, from a largest matching: 0 for each vertex of the barrier, and from 1 the components of
// the rest.
std::vector<long> barrier_and_components(const graphs::Graph& undirected, const Matching& pairs);

}  // namespace reckon
