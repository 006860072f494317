// Cliques, cycles, symmetry and the spectrum. Only the spectrum looks at weights.
#pragma once

#include "math/areas/graphs/question.h"

namespace reckon {

Candidate by_listing_cliques(const OnGraph& q);
Check test_cliques(const OnGraph& q, const Candidate& answer);

Candidate by_shortest_cycle(const OnGraph& q);
Check test_girth(const OnGraph& q, const Candidate& answer);

struct TwoGraphs : OnGraph {
  using OnGraph::OnGraph;
  Expr other = required("other", takes::graph);
};
Candidate by_canonical_labels(const TwoGraphs& q);
Check test_not_isomorphic(const TwoGraphs& q, const Candidate& answer);

Candidate by_generators(const OnGraph& q);
Check test_automorphisms(const OnGraph& q, const Candidate& answer);

Matrix adjacency_matrix(const OnGraph& q);  // With the weights as its entries. Fails with too_large past 1,000 rows.
Candidate by_adjacency_matrix(const OnGraph& q);
Check test_graph_spectrum(const OnGraph& q, const Candidate& answer);

}  // namespace reckon
