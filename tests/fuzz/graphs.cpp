#include <array>

#include "base/failure.h"
#include "math/graph/formats.h"
#include "math/graph/traversal.h"

namespace {

using namespace reckon::graphs;

// GML is igraph's to read, so here it goes to the reader of edge lists, which must refuse it cleanly.
Graph graph_in(std::string_view text) {
  constexpr std::array<std::optional<bool>, 3> kDirections = {std::nullopt, true, false};
  const std::optional<bool> directed = kDirections.at(text.size() % kDirections.size());
  const Format format = format_of(text, directed.has_value());
  if (format == Format::dimacs) return read_dimacs(text, directed).graph;
  if (format == Format::matrix_market) return read_matrix_market(text, directed).graph;
  if (format == Format::graph6) return read_graph6(text);
  if (!directed) refuse_lookalikes(text);
  return read_edge_list(text, directed).graph;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  constexpr Vertex kMostEncoded = 500;  // A short text can count a million vertices, and graph6 is quadratic.
  try {
    const Graph graph = graph_in({data, size});
    if (graph.size() > kMostEncoded) return 0;
    if (strong_components(graph).size() < weak_components(graph).size()) std::abort();
    const std::string written = write_graph6(graph.undirected());
    if (!is_graph6(written) || write_graph6(read_graph6(written)) != written) std::abort();
  } catch (const reckon::Failure&) {
    return 0;
  }
  return 0;
}
