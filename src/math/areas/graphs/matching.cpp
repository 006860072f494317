#include "math/areas/graphs/matching.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>
#include <boost/pending/disjoint_sets.hpp>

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

std::vector<long> barrier_and_components(const graphs::Graph& undirected, const Matching& pairs) {
  std::vector<size_t> mates(undirected.size(), Native::null_vertex());
  for (const auto& [a, b] : pairs) {
    mates[a] = b;
    mates[b] = a;
  }
  const Native native = native_of(undirected);
  const auto index = boost::get(boost::vertex_index, native);
  // The barrier is what a search for an augmenting path, in failing, has reached at an odd depth.
  boost::edmonds_augmenting_path_finder<Native, size_t*, std::remove_const_t<decltype(index)>> search(
      native, mates.data(), index);
  search.augment_matching();
  std::vector<int> states(undirected.size());
  search.get_vertex_state_map(states.data());
  const auto is_barrier = [&states](size_t vertex) { return states[vertex] == boost::graph::detail::V_ODD; };
  boost::disjoint_sets_with_storage<> parts(undirected.size());
  for (const graphs::Edge& edge : undirected.edges()) {
    if (!is_barrier(edge.from) && !is_barrier(edge.to)) parts.union_set(size_t{edge.from}, size_t{edge.to});
  }
  std::vector<long> classes;
  for (size_t vertex = 0; vertex < undirected.size(); ++vertex)
    classes.push_back(is_barrier(vertex) ? 0 : static_cast<long>(parts.find_set(vertex)) + 1);
  return classes;
}

}  // namespace reckon
