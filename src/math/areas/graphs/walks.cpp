#include "math/areas/graphs/walks.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/failure.h"
#include "base/text.h"
#include "math/graph/traversal.h"
#include "math/oracles/igraph.h"

namespace reckon {
namespace {

using graphs::Graph;
using graphs::Vertex;
using graphs::Vertices;

constexpr Vertex kMostAnalyzed = 1000;  // Its matrix then has a million entries.
constexpr Vertex kUnlisted = UINT32_MAX;

void confirm(bool agreed) {
  if (!agreed) fail(Fault::unable, "Two methods disagree on this graph, so the result is withheld.");
}

// The place of each vertex in the order. Nothing if one is there twice.
std::optional<Vertices> places_in(const Graph& graph, const Vertices& order) {
  Vertices places(graph.size(), kUnlisted);
  for (Vertex place = 0; place < order.size(); ++place) {
    if (std::exchange(places[order[place]], place) != kUnlisted) return std::nullopt;
  }
  return places;
}

bool are_components(const Graph& graph, const std::vector<Vertices>& groups, bool strong) {
  const Vertices numbers = igraph::component_numbers(graph, strong);
  Vertices all;
  for (const Vertices& members : groups) {
    const auto is_with_first = [&](Vertex vertex) { return numbers[vertex] == numbers[members[0]]; };
    if (members.empty() || !std::ranges::all_of(members, is_with_first)) return false;
    all.insert(all.end(), members.begin(), members.end());
  }
  return all.size() == graph.size() && places_in(graph, all) &&
         (numbers.empty() || groups.size() == size_t{1} + std::ranges::max(numbers));
}

bool is_topological(const Graph& graph, const Vertices& order) {
  const auto places = places_in(graph, order);
  return places && order.size() == graph.size() && std::ranges::all_of(graph.edges(), [&](const graphs::Edge& edge) {
           return graph.directed() && (*places)[edge.from] < (*places)[edge.to];
         });
}

// Each vertex is first met from its earliest neighbour, by some edge. The order is that of these meetings.
bool is_breadth_first(const Graph& graph, const Vertices& order, const Vertices& places) {
  std::vector<std::pair<Vertex, size_t>> met(graph.size(), {kUnlisted, 0});
  for (size_t i = 0; i < graph.edges().size(); ++i) {
    const graphs::Edge& edge = graph.edges()[i];
    met[edge.to] = std::min(met[edge.to], {places[edge.from], i});
    if (!graph.directed()) met[edge.from] = std::min(met[edge.from], {places[edge.to], i});
  }
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    const Vertex place = places[vertex];
    if (place != 0 && (met[vertex].first < place) != (place != kUnlisted)) return false;
  }
  return std::is_sorted(order.begin() + 1, order.end(), [&met](Vertex a, Vertex b) { return met[a] < met[b]; });
}

// Each vertex is the first new neighbour of the latest vertex that has one, and at the end none has.
bool is_depth_first(const Graph& graph, const Vertices& order, const Vertices& places) {
  Vertex listed = 1;
  for (std::vector<std::pair<Vertex, size_t>> path = {{order[0], 0}}; !path.empty();) {
    const std::vector<graphs::Step>& steps = graph.steps(path.back().first);
    if (path.back().second == steps.size()) {
      path.pop_back();
      continue;
    }
    const Vertex next = steps[path.back().second++].to;
    if (places[next] > listed) return false;
    if (places[next] < listed) continue;
    path.emplace_back(next, 0);
    ++listed;
  }
  return listed == order.size();
}

}  // namespace

GraphAnalysis analysis_of(const Graph& graph) {
  if (graph.size() > kMostAnalyzed) {
    fail(Fault::too_large, "graph_analyze builds a matrix, and takes at most 1,000 vertices, not {}. Try graph_bfs.",
         graph.size());
  }
  GraphAnalysis found{false, graphs::weak_components(graph), graphs::strong_components(graph),
                      graphs::topological_order(graph)};
  found.has_cycle = graph.directed() ? !found.order : graph.edges().size() + found.components.size() > graph.size();
  return found;
}

bool is_analysis(const Graph& graph, const GraphAnalysis& found) {
  const bool forbids_order = graph.directed() ? found.has_cycle : !graph.edges().empty();
  return found.has_cycle != igraph::is_acyclic(graph) && are_components(graph, found.components, false) &&
         are_components(graph, found.strong_components, true) &&
         (found.order ? is_topological(graph, *found.order) : forbids_order);
}

GraphAnalysis analyze(const Graph& graph) {
  GraphAnalysis found = analysis_of(graph);
  confirm(is_analysis(graph, found));
  return found;
}

bool is_visiting_order(const Graph& graph, Vertex start, const Vertices& order, bool depth_first) {
  const auto places = places_in(graph, order);
  return places && (*places)[start] == 0 && (depth_first ? is_depth_first : is_breadth_first)(graph, order, *places);
}

double matrix_entry(const Graph& graph, Vertex from, Vertex to) {
  const graphs::Edge* edge = graph.edge(from, to);
  return from == to ? 0 : edge != nullptr ? edge->weight : INFINITY;
}

Vertices visiting_order(const Graph& graph, const std::string& start, bool depth_first) {
  const Vertex root = graph.named(start);
  Vertices order = depth_first ? graphs::depth_first(graph, root) : graphs::breadth_first(graph, root);
  confirm(is_visiting_order(graph, root, order, depth_first));
  return order;
}

void refuse_negative_weights(const Graph& graph) {
  for (const graphs::Edge& edge : graph.edges()) {
    if (edge.weight >= 0) continue;
    fail(Fault::bad_input, R"(The edge from "{}" to "{}" has a negative weight. This op needs weights of 0 or more.)",
         excerpt(graph.name(edge.from)), excerpt(graph.name(edge.to)));
  }
}

std::vector<double> checked_distances(const Graph& graph, const std::string& start) {
  const Vertex root = graph.named(start);
  refuse_negative_weights(graph);
  std::vector<double> distances = igraph::distances_from(graph, root);
  confirm(distances == graphs::distances_from(graph, root));
  return distances;
}

}  // namespace reckon
