// Second routes to the optima that the kernel does not prove: those with no short certificate, or with rounded weights.
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>
#include <numeric>
#include "math/areas/graphs/optima.h"
#include "math/graph/traversal.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

// The exact weights of a least forest, rising. They are the same for each such forest.
std::vector<Rational> weights_by_kruskal(const ScaledGraph& scaled) {
  std::vector<size_t> order(scaled.weights.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&scaled](size_t a, size_t b) { return scaled.weights[a] < scaled.weights[b]; });
  boost::disjoint_sets_with_storage<> parts(scaled.graph.size());
  std::vector<Rational> taken;
  for (const size_t index : order) {
    const graphs::Edge& edge = scaled.graph.edges()[index];
    if (parts.find_set(size_t{edge.from}) == parts.find_set(size_t{edge.to})) continue;
    parts.union_set(size_t{edge.from}, size_t{edge.to});
    taken.push_back(scaled.weights[index]);
  }
  return taken;
}

bool has_edge(const ScaledGraph& scaled, graphs::Vertex from, graphs::Vertex to, const Rational& weight) {
  const graphs::Edge* edge = scaled.graph.edge(from, to);
  return edge != nullptr && scaled.weights[edge - scaled.graph.edges().data()] == weight;
}

}  // namespace

Check test_path(const ShortestPath& q, const Candidate& answer) {
  const graphs::Graph& graph = q.lengths();
  const graphs::Vertex end = graph.named(q.end);
  const auto path = is_list_of(answer.value, 2) ? vertices_in(graph, answer.value[1]) : std::nullopt;
  if (!path || std::set(path->begin(), path->end()).size() < path->size()) return refuted();
  if (!path->empty() && (path->front() != q.root() || path->back() != end)) return refuted();
  const double least = graphs::distances_from(graph, q.root())[end];
  return q.agreement(q.scaled().same(path_length(graph, *path), least) && q.scaled().is_value(answer.value[0], least),
                     "the path is in the graph, and a second search finds none shorter");
}

Check test_diameter(const OnGraph& q, const Candidate& answer) {
  const graphs::Graph& graph = q.lengths();
  if (graph.size() == 0) return exactly_if(!answer.has_value(), "it has no vertices");
  double longest = 0;
  for (graphs::Vertex start = 0; start < graph.size() && !std::isinf(longest); ++start) {
    check_effort();
    longest = std::max(longest, std::ranges::max(graphs::distances_from(graph, start)));
  }
  return q.agreement(q.scaled().is_value(answer.value, longest), "a second search from every vertex agrees");
}

Check test_tree(const OnGraph& q, const Candidate& answer) {
  if (!is_graph_term(answer.value) || answer.value[2] != q.term[2]) return refuted();
  const ScaledGraph tree = read_graph(answer.value);
  if (tree.graph.directed() || tree.graph.size() != q.graph().size()) return refuted();
  for (size_t i = 0; i < tree.weights.size(); ++i) {
    const graphs::Edge& edge = tree.graph.edges()[i];
    const Rational& weight = tree.weights[i];
    if (!has_edge(q.scaled(), edge.from, edge.to, weight) && !has_edge(q.scaled(), edge.to, edge.from, weight))
      return refuted();
  }
  const std::vector<Rational> least = weights_by_kruskal(q.scaled());
  return exactly_if(tree.weights.size() == least.size() && weights_by_kruskal(tree) == least,
                    "it spans the graph, and Kruskal's method finds none lighter");
}

// A flow that keeps to the capacities, and leaks some amount in all, is within that amount of a true flow.
Check test_flow(const GreatestFlow& q, const Candidate& answer) {
  const graphs::Graph& graph = q.graph();
  std::vector<bool> near(graph.size());
  for (const graphs::Vertex vertex : q.flow().source_side) near[vertex] = true;
  std::vector<double> gain(graph.size());
  double capacity = 0;
  for (size_t i = 0; i < graph.edges().size(); ++i) {
    const auto& [from, to, weight] = graph.edges()[i];
    const double along = std::clamp(q.flow().along[i], graph.directed() ? 0 : -weight, weight);
    gain[from] -= along;
    gain[to] += along;
    if ((near[from] && !near[to]) || (!graph.directed() && near[to] && !near[from])) capacity += weight;
  }
  gain[graph.named(q.source)] += capacity;
  gain[graph.named(q.sink)] -= capacity;
  double leak = 0;
  for (const double net : gain) leak += std::abs(net);
  return q.agreement(near[graph.named(q.source)] && !near[graph.named(q.sink)] &&
                         q.scaled().same(capacity - leak, capacity) && q.scaled().is_value(answer.value, capacity),
                     "a valid flow fills a cut of the same size");
}

}  // namespace reckon
