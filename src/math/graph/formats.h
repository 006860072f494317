// Graphs as text. The readers fail with bad_input, and say where.
#pragma once

#include <optional>

#include "math/graph/graph.h"

namespace reckon::graphs {

struct EdgeList {
  Graph graph;
  std::vector<std::string> notes;  // On lines that have two likely readings.
};

// Without `directed`, the graph is directed if the text has an arrow.
EdgeList read_edge_list(std::string_view text, std::optional<bool> directed);

Graph read_graph6(std::string_view text);  // The vertices are named from 0.
std::string write_graph6(const Graph& graph);

}  // namespace reckon::graphs
