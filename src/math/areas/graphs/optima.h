// Least paths and trees, greatest flows and matchings.
#pragma once

#include "math/areas/graphs/matching.h"
#include "math/areas/graphs/question.h"
#include "math/oracles/igraph.h"

namespace reckon {

struct ShortestPath : FromVertex {
  using FromVertex::FromVertex;
  std::string end = required("end", takes::word);
};
Candidate by_path_search(const ShortestPath& q);
Proof potentials_of(const ShortestPath& q, const Candidate& answer, const Statement& statement);
Check test_path(const ShortestPath& q, const Candidate& answer);
// Infinite if there are no vertices, and NaN if they are not a path.
double path_length(const graphs::Graph& graph, const graphs::Vertices& path);

Candidate by_all_distances(const OnGraph& q);
Check test_diameter(const OnGraph& q, const Candidate& answer);

Candidate by_prim(const OnGraph& q);
Check test_tree(const OnGraph& q, const Candidate& answer);

struct GreatestFlow : OnGraph {
  using OnGraph::OnGraph;
  std::string source = required("source", takes::word);
  std::string sink = required("sink", takes::word);

  const igraph::Flow& flow() const;  // With its cut. To a check it is only a certificate.

 private:
  mutable std::optional<igraph::Flow> flow_;
};
Candidate by_least_cut(const GreatestFlow& q);
Proof flow_and_cut(const GreatestFlow& q, const Candidate& answer, const Statement& statement);
Check test_flow(const GreatestFlow& q, const Candidate& answer);

struct GreatestMatching : OnGraph {
  using OnGraph::OnGraph;

  const Matching& pairs() const;

 private:
  mutable std::optional<Matching> pairs_;
};
Candidate by_blossoms(const GreatestMatching& q);
Proof barrier_of(const GreatestMatching& q, const Candidate& answer, const Statement& statement);

}  // namespace reckon
