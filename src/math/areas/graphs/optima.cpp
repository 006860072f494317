// igraph and Boost find each optimum, in doubles. Those are exact where the weights are small multiples of one unit,
// and then the dual optimum is a certificate: potentials for a path, a cut for a flow, a barrier for a matching.
// Paths and flows need weights of 0 or more.
#include "math/areas/graphs/optima.h"

#include <cmath>
#include "math/graph/traversal.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon {
namespace {

std::vector<graphs::Edge> edges_across(const graphs::Graph& graph, const graphs::Vertices& side) {
  std::vector<bool> near(graph.size());
  for (const graphs::Vertex vertex : side) near[vertex] = true;
  std::vector<graphs::Edge> cut;
  std::ranges::copy_if(graph.edges(), std::back_inserter(cut), [&](const graphs::Edge& edge) {
    return near[edge.from] != near[edge.to] && (near[edge.from] || !graph.directed());
  });
  return cut;
}

double total_weight(const std::vector<graphs::Edge>& edges) {
  double total = 0;
  for (const graphs::Edge& edge : edges) total += edge.weight;
  return total;
}

// The rounding of a large capacity swamps a small flow. No edge need carry more than a cut does, so capacities are
// trimmed to twice that, which keeps them out of every least cut.
igraph::Flow flow_with_trimmed_capacities(graphs::Graph graph, graphs::Vertex source, graphs::Vertex sink) {
  for (;;) {
    check_effort();
    igraph::Flow flow = igraph::max_flow(graph, source, sink);
    const double enough = 2 * total_weight(edges_across(graph, flow.source_side));
    if (enough == 0) return {std::vector<double>(flow.along.size()), flow.source_side};
    if (std::ranges::max(graph.edges(), {}, &graphs::Edge::weight).weight <= 2 * enough) return flow;
    for (size_t i = 0; i < graph.edges().size(); ++i) graph.reweigh(i, std::min(graph.edges()[i].weight, enough));
  }
}

}  // namespace

double path_length(const graphs::Graph& graph, const graphs::Vertices& path) {
  double length = path.empty() ? INFINITY : 0;
  for (size_t i = 1; i < path.size(); ++i) {
    const graphs::Edge* edge = graph.edge(path[i - 1], path[i]);
    length += edge == nullptr ? NAN : edge->weight;
  }
  return length;
}

Candidate by_path_search(const ShortestPath& q) {
  const graphs::Graph& graph = q.lengths();
  const graphs::Vertices path = igraph::shortest_path(graph, q.root(), graph.named(q.end));
  return list({q.scaled().value(path_length(graph, path)), vertex_list(graph, path)});
}

Proof potentials_of(const ShortestPath& q, const Candidate& /*answer*/, const Statement& /*statement*/) {
  Proof proof;
  for (const double distance : graphs::distances_from(q.lengths(), q.root()))
    proof.certificate.push_back(q.scaled().value(distance));
  return proof;
}

Candidate by_all_distances(const OnGraph& q) {
  if (q.graph().size() == 0) return Candidate::no_value("A graph with no vertices has no diameter.");
  return q.scaled().value(igraph::diameter(q.lengths()));
}

// A least tree depends only on the order of the weights. So their ranks stand in for them, and nothing is rounded.
Candidate by_prim(const OnGraph& q) {
  const std::vector<Rational>& weights = q.scaled().weights;
  const std::set<Rational> distinct(weights.begin(), weights.end());
  const std::vector<Rational> rising(distinct.begin(), distinct.end());
  graphs::Graph ranked = q.graph();
  for (size_t i = 0; i < weights.size(); ++i)
    ranked.reweigh(i, static_cast<double>(std::ranges::lower_bound(rising, weights[i]) - rising.begin()));
  if (ranked.directed()) ranked = ranked.undirected();
  std::vector<std::uint32_t> chosen = igraph::spanning_forest(ranked);
  std::ranges::sort(chosen);
  graphs::Graph tree = without_edges(ranked);
  std::vector<Rational> own;
  Rational total = 0;
  for (const std::uint32_t index : chosen) {
    const auto& [from, to, rank] = ranked.edges()[index];
    tree.add_edge(from, to, rank);
    total += own.emplace_back(rising[static_cast<size_t>(rank)]);
  }
  Candidate candidate = q.ignoring_directions(graph_expr(tree, own));
  candidate.remarks.note(
      fmt::format("Its total weight is {}.", quote(q.scaled().exact ? Expr(total) : q.scaled().value(total.get_d()))));
  if (chosen.size() + 1 < tree.size()) candidate.remarks.note("The graph is not connected, so this is a forest.");
  return candidate;
}

const igraph::Flow& GreatestFlow::flow() const {
  if (flow_) return *flow_;
  const graphs::Vertex from = lengths().named(source);
  const graphs::Vertex to = graph().named(sink);
  if (from == to) fail(Fault::bad_input, "The source and the sink must differ.");
  return flow_.emplace(scaled().exact ? igraph::max_flow(graph(), from, to)
                                      : flow_with_trimmed_capacities(graph(), from, to));
}

Candidate by_least_cut(const GreatestFlow& q) {
  const std::vector<graphs::Edge> cut = edges_across(q.graph(), q.flow().source_side);
  Exprs pairs;
  for (const graphs::Edge& edge : cut) pairs.push_back(vertex_list(q.graph(), {edge.from, edge.to}));
  Candidate candidate(q.scaled().value(total_weight(cut)));
  candidate.remarks.note("A least cut: " + to_text(list(pairs)));
  return candidate;
}

Proof flow_and_cut(const GreatestFlow& q, const Candidate& /*answer*/, const Statement& /*statement*/) {
  Exprs arcs;
  for (size_t i = 0; i < q.graph().edges().size(); ++i) {
    const double along = q.flow().along[i];
    if (along == 0) continue;
    const graphs::Edge& edge = q.graph().edges()[i];
    const auto [from, to] = along > 0 ? std::pair(edge.from, edge.to) : std::pair(edge.to, edge.from);
    arcs.push_back(list({vertex_expr(q.graph(), from), vertex_expr(q.graph(), to), q.scaled().value(std::abs(along))}));
  }
  return {.certificate = {list(arcs), vertex_list(q.graph(), q.flow().source_side)}};
}

const Matching& GreatestMatching::pairs() const {
  if (!pairs_) pairs_ = largest_matching(graph().undirected());
  return *pairs_;
}

Candidate by_blossoms(const GreatestMatching& q) {
  Exprs pairs;
  for (const auto& [one, other] : q.pairs()) pairs.push_back(vertex_list(q.graph(), {one, other}));
  return q.ignoring_directions(list(pairs));
}

Proof barrier_of(const GreatestMatching& q, const Candidate& /*answer*/, const Statement& /*statement*/) {
  const std::vector<long> classes = barrier_and_components(q.graph().undirected(), q.pairs());
  return {.certificate = Exprs(classes.begin(), classes.end())};
}

}  // namespace reckon
