#include "math/areas/graphs/matching.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

namespace reckon {
namespace {

using Native = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;

Native native_of(const graphs::Graph& graph) {
  Native native(graph.size());
  for (const graphs::Edge& edge : graph.edges()) {
    if (edge.from != edge.to) boost::add_edge(edge.from, edge.to, native);
  }
  return native;
}

}  // namespace

Matching largest_matching(const graphs::Graph& undirected) {
  std::vector<size_t> mates(undirected.size());
  boost::edmonds_maximum_cardinality_matching(native_of(undirected), mates.data());
  Matching pairs;
  for (graphs::Vertex vertex = 0; vertex < undirected.size(); ++vertex) {
    if (mates[vertex] != Native::null_vertex() && vertex < mates[vertex]) pairs.emplace_back(vertex, mates[vertex]);
  }
  return pairs;
}

bool is_largest_matching(const graphs::Graph& undirected, const Matching& pairs) {
  std::vector<size_t> mates(undirected.size(), Native::null_vertex());
  for (const auto& [a, b] : pairs) {
    if (a == b || undirected.edge(a, b) == nullptr || mates[a] != mates[b]) return false;
    mates[a] = b;
    mates[b] = a;
  }
  const Native native = native_of(undirected);
  const auto index = boost::get(boost::vertex_index, native);
  return boost::maximum_cardinality_matching_verifier<
      Native, size_t*, std::remove_const_t<decltype(index)>>::verify_matching(native, mates.data(), index);
}

}  // namespace reckon
