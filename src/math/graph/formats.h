// Graphs as text. The readers fail with bad_input, and say where.
//
// `directed` is what the caller asks for. False always holds. True holds unless the text says that its graph is
// undirected. Without it the text decides, and one that says nothing is undirected.
#pragma once

#include <optional>

#include "math/graph/graph.h"

namespace reckon::graphs {

struct EdgeList {
  EdgeList(std::optional<bool> directed, std::optional<bool> stated);  // `stated` is what the text says.

  void note(const std::string& text);
  void add_edge(Vertex from, Vertex to, double weight);
  void add_numbered_vertices(size_t count);  // Named from 1.

  Graph graph;
  std::vector<std::string> notes;  // On what has two likely readings.
  bool lost_a_weight = false;      // To a repeated edge.
};

enum class Format : std::uint8_t { edge_list, dimacs, matrix_market, gml, graph6 };

// Fails, with its name, for a format that is not read. Some texts are also plain edge lists, such as "e 1 2" or a
// word of graph6; `prefers_plain` keeps them so.
Format format_of(std::string_view text, bool prefers_plain);
void refuse_by_extension(std::string_view extension);  // For the formats that only a file's name tells from a list.
void refuse_lookalikes(std::string_view edge_list);    // An adjacency matrix, and the like.

// With `directed`, a text that is all in math-grapher's form is read as it is there.
EdgeList read_edge_list(std::string_view text, std::optional<bool> directed);
// Nothing unless it has a header that names the two ends. `stated` is what its comments say.
std::optional<EdgeList> read_edge_table(std::string_view text, std::optional<bool> directed,
                                        std::optional<bool> stated);
EdgeList read_dimacs(std::string_view text, std::optional<bool> directed);
EdgeList read_matrix_market(std::string_view text, std::optional<bool> directed);

Graph read_graph6(std::string_view text);  // The vertices are named from 0.
bool is_graph6(std::string_view word);     // It has the characters and the length of one.
std::string write_graph6(const Graph& graph);

}  // namespace reckon::graphs
