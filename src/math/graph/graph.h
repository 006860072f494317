// A weighted graph with named vertices and no parallel edges. Everything is in order of first appearance.
// Names that Unicode counts as equal are one vertex, which keeps its first spelling.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <string>
#include <vector>

namespace reckon::graphs {

using Vertex = std::uint32_t;
using Vertices = std::vector<Vertex>;

struct Edge {
  Vertex from;
  Vertex to;
  double weight;
};

struct Step {
  Vertex to;
  std::uint32_t edge;
};

void require_within_limit(size_t count);  // Of vertices or of edges. Fails with too_large.

class Graph {
 public:
  explicit Graph(bool directed) : directed_(directed) {}

  Vertex add_vertex(const std::string& name);
  size_t add_edge(Vertex from, Vertex to, double weight);  // Its index. A repeated edge takes the new weight.
  void reweigh(size_t edge, double weight) { edges_[edge].weight = weight; }

  bool directed() const { return directed_; }
  Vertex size() const { return static_cast<Vertex>(names_.size()); }
  const std::string& name(Vertex vertex) const { return names_[vertex]; }
  const Vertex* find(const std::string& name) const;  // Valid until a vertex is added.
  Vertex named(const std::string& name) const;        // Fails with not_found.
  const std::vector<Edge>& edges() const { return edges_; }
  const Edge* edge(Vertex from, Vertex to) const;
  const std::vector<Step>& steps(Vertex from) const { return steps_[from]; }

  Graph undirected() const;  // Of two opposite edges, the lighter stays.

 private:
  std::uint64_t key(Vertex from, Vertex to) const;

  bool directed_;
  std::vector<std::string> names_;
  // Flat, since a map of nodes misses the cache several times at each look-up in a large graph.
  boost::unordered_flat_map<std::string, Vertex> vertices_;
  std::vector<Edge> edges_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> edge_places_;
  std::vector<std::vector<Step>> steps_;
};

}  // namespace reckon::graphs
