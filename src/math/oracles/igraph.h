// The one bridge to igraph. Its errors fail as `unable`.
#pragma once

#include <array>
#include <optional>

#include "math/graph/formats.h"

namespace reckon::igraph {

using graphs::Graph;
using graphs::Vertex;
using graphs::Vertices;

Vertices component_numbers(const Graph& graph, bool strong);  // For each vertex, from 0.
bool is_acyclic(const Graph& graph);

// No weight is negative.
std::vector<double> distances_from(const Graph& graph, Vertex start);
Vertices shortest_path(const Graph& graph, Vertex start, Vertex end);  // Empty if there is none.
double diameter(const Graph& graph);

struct Flow {
  std::vector<double> along;  // For each edge, from `from` to `to`.
  Vertices source_side;       // Of a least cut.
};
Flow max_flow(const Graph& graph, Vertex source, Vertex sink);

// The graph is undirected.
std::vector<std::uint32_t> spanning_forest(const Graph& graph);  // Its edges.
std::vector<Vertices> maximal_cliques(const Graph& graph);       // Fails with too_large past 100,000.
double girth(const Graph& graph);

// By Bliss. A map gives the image of each vertex.
std::optional<Vertices> isomorphism(const Graph& a, const Graph& b);
struct Group {
  std::string order;
  std::vector<Vertices> generators;
};
Group automorphisms(const Graph& graph);
long count_isomorphisms(const Graph& a, const Graph& b);  // By VF2, one at a time.

std::vector<std::array<double, 2>> layout(const Graph& graph);

// As the readers of math/graph/formats.h. Vertices are named by their labels if those differ, and else by their ids.
graphs::EdgeList read_gml(std::string_view text, std::optional<bool> directed);

}  // namespace reckon::igraph
