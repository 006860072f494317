#include "math/graph/traversal.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace reckon::graphs {
namespace {

constexpr Vertex kUnseen = UINT32_MAX;

Vertices spread(const Graph& graph, Vertex start, std::vector<bool>& seen) {
  Vertices order = {start};
  seen[start] = true;
  for (size_t i = 0; i < order.size(); ++i) {
    for (const Step& step : graph.steps(order[i])) {
      if (!seen[step.to]) order.push_back(step.to);
      seen[step.to] = true;
    }
  }
  return order;
}

}  // namespace

Vertices breadth_first(const Graph& graph, Vertex start) {
  std::vector<bool> seen(graph.size());
  return spread(graph, start, seen);
}

Vertices depth_first(const Graph& graph, Vertex start) {
  std::vector<bool> seen(graph.size());
  Vertices order;
  for (Vertices stack = {start}; !stack.empty();) {
    const Vertex vertex = stack.back();
    stack.pop_back();
    if (seen[vertex]) continue;
    seen[vertex] = true;
    order.push_back(vertex);
    const std::vector<Step>& steps = graph.steps(vertex);
    std::transform(steps.rbegin(), steps.rend(), std::back_inserter(stack), [](const Step& step) { return step.to; });
  }
  return order;
}

std::vector<Vertices> weak_components(const Graph& graph) {
  if (graph.directed()) return weak_components(graph.undirected());
  std::vector<bool> seen(graph.size());
  std::vector<Vertices> components;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    if (!seen[vertex]) components.push_back(spread(graph, vertex, seen));
  }
  return components;
}

std::vector<Vertices> strong_components(const Graph& graph) {
  Vertices index(graph.size(), kUnseen);
  Vertices low(graph.size());  // kUnseen once the vertex is in a component.
  Vertices open;
  Vertex entered = 0;
  std::vector<std::pair<Vertex, size_t>> path;
  const auto enter = [&](Vertex vertex) {
    index[vertex] = low[vertex] = entered++;
    open.push_back(vertex);
    path.emplace_back(vertex, 0);
  };
  std::vector<Vertices> components;
  for (Vertex root = 0; root < graph.size(); ++root) {
    if (index[root] == kUnseen) enter(root);
    while (!path.empty()) {
      const auto [vertex, done] = path.back();
      if (done < graph.steps(vertex).size()) {
        const Vertex next = graph.steps(vertex)[done].to;
        if (index[next] == kUnseen) {
          enter(next);
        } else {
          low[vertex] = std::min(low[vertex], low[next]);
          ++path.back().second;
        }
        continue;
      }
      path.pop_back();
      if (low[vertex] != index[vertex]) continue;
      for (Vertices& members = components.emplace_back(); low[vertex] != kUnseen; open.pop_back()) {
        members.push_back(open.back());
        low[open.back()] = kUnseen;
      }
    }
  }
  return components;
}

std::optional<Vertices> topological_order(const Graph& graph) {
  if (!graph.directed() && !graph.edges().empty()) return std::nullopt;
  Vertices waiting(graph.size());
  for (const Edge& edge : graph.edges()) ++waiting[edge.to];
  Vertices order;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    if (waiting[vertex] == 0) order.push_back(vertex);
  }
  for (size_t i = 0; i < order.size(); ++i) {
    for (const Step& step : graph.steps(order[i])) {
      if (--waiting[step.to] == 0) order.push_back(step.to);
    }
  }
  return order.size() == graph.size() ? std::optional(order) : std::nullopt;
}

std::vector<double> distances_from(const Graph& graph, Vertex start) {
  using Entry = std::pair<double, Vertex>;
  std::vector<double> distances(graph.size(), INFINITY);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> nearest;
  for (nearest.emplace(distances[start] = 0, start); !nearest.empty();) {
    const auto [distance, vertex] = nearest.top();
    nearest.pop();
    if (distance > distances[vertex]) continue;
    for (const Step& step : graph.steps(vertex)) {
      const double through = distance + graph.edges()[step.edge].weight;
      if (through < distances[step.to]) nearest.emplace(distances[step.to] = through, step.to);
    }
  }
  return distances;
}

std::optional<size_t> shortest_cycle(const Graph& undirected) {
  size_t best = SIZE_MAX;
  Vertices depth(undirected.size(), kUnseen);
  Vertices parent(undirected.size());
  for (Vertex root = 0; root < undirected.size() && best > 3; ++root) {
    Vertices order = {root};
    depth[root] = 0;
    parent[root] = root;
    for (size_t i = 0; i < order.size() && size_t{2} * depth[order[i]] < best; ++i) {
      const Vertex vertex = order[i];
      for (const Step& step : undirected.steps(vertex)) {
        if (depth[step.to] == kUnseen) {
          depth[step.to] = depth[vertex] + 1;
          parent[step.to] = vertex;
          order.push_back(step.to);
        } else if (step.to != parent[vertex] && step.to != vertex) {
          best = std::min(best, size_t{1} + depth[vertex] + depth[step.to]);
        }
      }
    }
    for (const Vertex vertex : order) depth[vertex] = kUnseen;
  }
  return best == SIZE_MAX ? std::nullopt : std::optional(best);
}

}  // namespace reckon::graphs
