#include "base/failure.h"
#include "math/graph/formats.h"
#include "math/graph/traversal.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace reckon::graphs;
  const std::string_view text(data, size);
  try {
    const Graph graph = size % 4 == 0 ? read_graph6(text) : read_edge_list(text, std::nullopt).graph;
    if (strong_components(graph).size() < weak_components(graph).size()) std::abort();
    const std::string written = write_graph6(graph.undirected());
    if (write_graph6(read_graph6(written)) != written) std::abort();
  } catch (const reckon::Failure&) {
    return 0;
  }
  return 0;
}
