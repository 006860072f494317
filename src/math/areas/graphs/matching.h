// Matchings in general graphs, from Boost.Graph: igraph has them only for bipartite ones.
#pragma once

#include "math/graph/graph.h"

namespace reckon {

using Matching = std::vector<std::pair<graphs::Vertex, graphs::Vertex>>;

Matching largest_matching(const graphs::Graph& undirected);
bool is_largest_matching(const graphs::Graph& undirected, const Matching& pairs);  // By the Tutte-Berge formula.

}  // namespace reckon
