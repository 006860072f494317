// igraph lists cliques and finds the girth, and Bliss gives isomorphisms and automorphisms from canonical labels.
#include "math/areas/graphs/structure.h"

#include <cmath>
#include "base/text.h"
#include "math/oracles/igraph.h"

namespace reckon {
namespace {

constexpr graphs::Vertex kMostInSpectrum = 1000;  // The matrix then has a million entries.

std::string moves_of(const graphs::Graph& from, const graphs::Graph& to, const graphs::Vertices& map) {
  std::vector<std::string> moves;
  for (graphs::Vertex vertex = 0; vertex < from.size(); ++vertex) {
    if (&from != &to || map[vertex] != vertex) moves.push_back(from.name(vertex) + " -> " + to.name(map[vertex]));
  }
  return join(moves, ", ");
}

std::multiset<size_t> degrees_of(const graphs::Graph& graph) {
  std::multiset<size_t> all;
  for (graphs::Vertex vertex = 0; vertex < graph.size(); ++vertex) all.insert(graph.steps(vertex).size());
  return all;
}

}  // namespace

Candidate by_listing_cliques(const OnGraph& q) {
  std::vector<graphs::Vertices> found = igraph::maximal_cliques(q.graph().undirected());
  for (graphs::Vertices& clique : found) std::ranges::sort(clique);
  std::ranges::sort(found, [](const graphs::Vertices& a, const graphs::Vertices& b) {
    return a.size() != b.size() ? a.size() > b.size() : a < b;
  });
  return q.ignoring_directions(vertex_lists(q.graph(), found));
}

Candidate by_shortest_cycle(const OnGraph& q) {
  const double length = igraph::girth(q.graph().undirected());
  return q.ignoring_directions(std::isinf(length) ? infinity() : Expr(std::lround(length)));
}

Candidate by_canonical_labels(const TwoGraphs& q) {
  const graphs::Graph other = read_graph(q.other).graph;
  if (q.graph().directed() != other.directed())
    fail(Fault::bad_input, "One graph is directed and the other is not. Make them alike.");
  const auto map = degrees_of(q.graph()) == degrees_of(other) ? igraph::isomorphism(q.graph(), other) : std::nullopt;
  Candidate candidate(boolean(map.has_value()));
  if (!map) return candidate;
  candidate.proof.certificate = vertex_list(other, *map).args();
  candidate.remarks.note("A map: " + moves_of(q.graph(), other, *map));
  return candidate;
}

Candidate by_generators(const OnGraph& q) {
  const igraph::Group group = igraph::automorphisms(q.graph());
  Candidate candidate((Integer(group.order)));
  std::vector<std::string> generators;
  for (const graphs::Vertices& map : group.generators) {
    candidate.witnesses.push_back(vertex_list(q.graph(), map));
    generators.push_back("(" + moves_of(q.graph(), q.graph(), map) + ")");
  }
  if (!generators.empty()) candidate.remarks.note("Generators: " + join(generators, ", "));
  return candidate;
}

Matrix adjacency_matrix(const OnGraph& q) {
  const graphs::Graph& graph = q.graph();
  if (graph.size() == 0 || graph.size() > kMostInSpectrum)
    fail(Fault::too_large, "graph_spectrum takes 1 to 1,000 vertices.");
  Matrix adjacency(graph.size(), graph.size());
  for (size_t i = 0; i < graph.edges().size(); ++i) {
    const graphs::Edge& edge = graph.edges()[i];
    adjacency(edge.from, edge.to) = q.scaled().weights[i];
    if (!graph.directed()) adjacency(edge.to, edge.from) = q.scaled().weights[i];
  }
  return adjacency;
}

Candidate by_adjacency_matrix(const OnGraph& q) {
  return q.evaluate(Expr::raw(Kind::call, {adjacency_matrix(q).to_expr()}, "eigenvalues"));
}

}  // namespace reckon
