// Least paths and trees, greatest flows and matchings: igraph finds them, and code of our own confirms them.
#include <boost/pending/disjoint_sets.hpp>
#include <cmath>
#include <numeric>

#include "math/areas/graphs/matching.h"
#include "math/areas/graphs/ops.h"
#include "math/areas/graphs/walks.h"
#include "math/graph/traversal.h"
#include "math/language/graph_forms.h"
#include "math/language/legacy.h"
#include "math/oracles/igraph.h"
#include "math/term/print.h"

namespace reckon {
namespace {

using graphs::Edge;
using graphs::Graph;
using graphs::Vertex;

Check holds(const ScaledGraph& scaled, bool agreed, const std::string& method) {
  return !agreed ? refuted() : scaled.exact ? exactly(method) : tested(method + ", to 11 digits");
}

ScaledGraph with_lengths(const Args& a) {
  ScaledGraph scaled = read_graph(a[0]);
  refuse_negative_weights(scaled.graph);
  return scaled;
}

// NaN if the vertices are not a path.
double length_of(const Graph& graph, const graphs::Vertices& path) {
  double length = path.empty() ? INFINITY : 0;
  for (size_t i = 1; i < path.size(); ++i) {
    const Edge* edge = graph.edge(path[i - 1], path[i]);
    length += edge == nullptr ? NAN : edge->weight;
  }
  return length;
}

Answer shortest_path(const Args& a) {
  const ScaledGraph scaled = with_lengths(a);
  const Graph& graph = scaled.graph;
  const graphs::Vertices path = igraph::shortest_path(graph, graph.named(a[1].name()), graph.named(a[2].name()));
  return list({scaled.value(length_of(graph, path)), vertex_list(graph, path)});
}

Check check_path(const Args& a, const Expr& answer) {
  const ScaledGraph scaled = with_lengths(a);
  const Vertex start = scaled.graph.named(a[1].name());
  const Vertex end = scaled.graph.named(a[2].name());
  const auto path = vertices_in(scaled.graph, answer[1]);
  if (!path || (!path->empty() && (path->front() != start || path->back() != end))) return refuted();
  const double least = graphs::distances_from(scaled.graph, start)[end];
  return holds(scaled, scaled.same(length_of(scaled.graph, *path), least) && scaled.is_value(answer[0], least),
               "the path is in the graph, and a second search finds none shorter");
}

Answer diameter(const Args& a) {
  const ScaledGraph scaled = with_lengths(a);
  if (scaled.graph.size() == 0) fail(Fault::undefined, "A graph with no vertices has no diameter.");
  return scaled.value(igraph::diameter(scaled.graph));
}

Check check_diameter(const Args& a, const Expr& answer) {
  const ScaledGraph scaled = with_lengths(a);
  double longest = 0;
  for (Vertex start = 0; start < scaled.graph.size() && !std::isinf(longest); ++start) {
    longest = std::max(longest, std::ranges::max(graphs::distances_from(scaled.graph, start)));
  }
  return holds(scaled, scaled.is_value(answer, longest), "a second search from every vertex agrees");
}

double weight_of(const Graph& graph) {
  return std::accumulate(graph.edges().begin(), graph.edges().end(), 0.0,
                         [](double sum, const Edge& edge) { return sum + edge.weight; });
}

Graph without_edges(const Graph& graph) {
  Graph bare(false);
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) bare.add_vertex(graph.name(vertex));
  return bare;
}

Answer spanning_tree(const Args& a) {
  ScaledGraph scaled = read_graph(a[0]);
  const Graph graph = ignoring_directions(a, scaled.graph);
  std::vector<std::uint32_t> chosen = igraph::spanning_forest(graph);
  std::ranges::sort(chosen);
  scaled.graph = without_edges(graph);
  for (const std::uint32_t index : chosen) {
    const Edge& edge = graph.edges()[index];
    scaled.graph.add_edge(edge.from, edge.to, edge.weight);
  }
  Answer answer(graph_expr(scaled));
  answer.notes.push_back(fmt::format("Its total weight is {}.", quote(scaled.value(weight_of(scaled.graph)))));
  if (chosen.size() + 1 < graph.size()) answer.notes.emplace_back("The graph is not connected, so this is a forest.");
  return answer;
}

Graph kruskal(const Graph& graph) {
  std::vector<Edge> edges = graph.edges();
  std::ranges::sort(edges, {}, &Edge::weight);
  boost::disjoint_sets_with_storage<> parts(graph.size());
  Graph forest = without_edges(graph);
  for (const Edge& edge : edges) {
    if (parts.find_set(size_t{edge.from}) == parts.find_set(size_t{edge.to})) continue;
    parts.union_set(size_t{edge.from}, size_t{edge.to});
    forest.add_edge(edge.from, edge.to, edge.weight);
  }
  return forest;
}

Check check_tree(const Args& a, const Expr& answer) {
  const ScaledGraph scaled = read_graph(a[0]);
  const Graph graph = scaled.graph.undirected();
  Graph tree = without_edges(graph);
  for (const Expr& item : answer[0].args()) {
    const auto ends = vertices_in(graph, list({item[0], item[1]}));
    const Edge* edge = ends ? graph.edge((*ends)[0], (*ends)[1]) : nullptr;
    if (edge == nullptr) return refuted();
    tree.add_edge(edge->from, edge->to, edge->weight);
  }
  const Graph best = kruskal(graph);
  const size_t size = best.edges().size();
  return holds(scaled,
               answer[2] == a[0][2] && answer[0].size() == size && kruskal(tree).edges().size() == size &&
                   scaled.same(weight_of(tree), weight_of(best)),
               "it spans the graph, and Kruskal's method finds none lighter");
}

// The greatest flow that the certificate proves, with its cut in `cut`. NaN if it proves nothing.
double certified_flow(const Args& a, const ScaledGraph& scaled, Exprs& cut) {
  const Graph& graph = scaled.graph;
  const Vertex source = graph.named(a[1].name());
  const Vertex sink = graph.named(a[2].name());
  if (source == sink) fail(Fault::bad_input, "The source and the sink must differ.");
  const igraph::Flow flow = igraph::max_flow(graph, source, sink);
  std::vector<bool> near(graph.size());
  for (const Vertex vertex : flow.source_side) near[vertex] = true;
  std::vector<double> gain(graph.size());
  const double slack = scaled.exact ? 0 : 1e-13 * weight_of(graph);
  double capacity = 0;
  for (size_t i = 0; i < flow.along.size(); ++i) {
    const auto& [from, to, weight] = graph.edges()[i];
    if (std::abs(flow.along[i]) > weight + slack || (graph.directed() && flow.along[i] < -slack)) return NAN;
    gain[from] -= flow.along[i];
    gain[to] += flow.along[i];
    if (near[from] == near[to] || (graph.directed() && near[to])) continue;
    capacity += weight;
    cut.push_back(vertex_list(graph, {from, to}));
  }
  gain[source] += capacity;
  gain[sink] -= capacity;
  const bool balanced = std::ranges::all_of(gain, [slack](double net) { return std::abs(net) <= slack; });
  return balanced && near[source] && !near[sink] ? capacity : NAN;
}

std::optional<Answer> max_flow(const Args& a) {
  const ScaledGraph scaled = with_lengths(a);
  Exprs cut;
  const double flow = certified_flow(a, scaled, cut);
  if (std::isnan(flow)) return std::nullopt;
  Answer answer = checked(scaled.value(flow), holds(scaled, true, "a valid flow fills a cut of the same size"));
  answer.notes.push_back("A least cut: " + to_text(list(cut)));
  return answer;
}

Answer matching(const Args& a) {
  const Graph graph = ignoring_directions(a, read_graph(a[0]).graph);
  Exprs pairs;
  for (const auto& [one, other] : largest_matching(graph)) pairs.push_back(vertex_list(graph, {one, other}));
  return list(pairs);
}

Check check_matching(const Args& a, const Expr& answer) {
  const Graph graph = read_graph(a[0]).graph.undirected();
  Matching pairs;
  for (const Expr& pair : answer.args()) {
    const auto ends = vertices_in(graph, pair);
    if (!ends) return refuted();
    pairs.emplace_back(ends->at(0), ends->at(1));
  }
  return exactly_if(is_largest_matching(graph, pairs), "it is a matching, and meets the Tutte-Berge bound");
}

}  // namespace

std::vector<Op> graph_optimum_ops() {
  return from_legacy({
      {"graph_shortest_path",
       "graph:graph, start:word, end:word",
       "[length, vertices], or [inf, []] if there is no path.",
       {{"graph_shortest_path([[A, B, 4], [A, C, 2], [C, B, 1]], A, B)", R"([3, ["A", "C", "B"]])"}},
       {shortest_path},
       check_path,
       "route distance"},
      {"graph_diameter",
       "graph:graph",
       "The greatest distance, by weight; inf if some vertex cannot reach another.",
       {{"graph_diameter([[1, 2], [2, 3], [3, 4], [4, 1]])", "2"}},
       {diameter},
       check_diameter},
      {"graph_spanning_tree",
       "graph:graph",
       "A spanning tree of least weight, as a graph. Directions are ignored.",
       {{"graph_spanning_tree([[1, 2, 4], [1, 3, 2], [3, 2, 1]])", "graph([[1, 3, 2], [3, 2]], false, [1, 2, 3])"}},
       {spanning_tree},
       check_tree,
       "minimum mst forest kruskal prim"},
      {"graph_max_flow",
       "graph:graph, source:word, sink:word",
       "The value of a greatest flow, with weights as capacities. A note gives a least cut.",
       {{R"(graph_max_flow("s -> a 3\ns -> b 2\na -> t 2\nb -> t 3\na -> b 1", s, t))", "5"}},
       {max_flow},
       nullptr,
       "maximum minimum cut network"},
      {"graph_matching",
       "graph:graph",
       "A matching with the most edges. Weights and directions are ignored.",
       {{"graph_matching([[1, 2], [2, 3], [3, 4]])", "[[1, 2], [3, 4]]"}},
       {matching},
       check_matching,
       "maximum perfect bipartite pairing"},
  });
}

}  // namespace reckon
