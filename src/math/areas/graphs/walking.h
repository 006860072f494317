// Walks through a graph, and what they find.
#pragma once

#include "math/areas/graphs/question.h"

namespace reckon {

// The names of the fields of an analysis, in their order.
constexpr std::array<std::string_view, 5> kAnalysisFields = {
    "hasCycle", "connectedComponents", "stronglyConnectedComponents", "topologicalOrder", "adjacencyMatrix"};
Candidate by_analysis(const OnGraph& q);
Check test_analysis(const OnGraph& q, const Candidate& answer);

Candidate by_breadth(const FromVertex& q);
Check test_breadth_first(const FromVertex& q, const Candidate& answer);
Candidate by_depth(const FromVertex& q);
Check test_depth_first(const FromVertex& q, const Candidate& answer);

Candidate by_dijkstra(const FromVertex& q);
Proof ranks_on_shortest_paths(const FromVertex& q, const Candidate& answer, const Statement& statement);
Check test_distances(const FromVertex& q, const Candidate& answer);

}  // namespace reckon
