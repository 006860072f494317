// Cliques, cycles, symmetry and the spectrum. Only the spectrum looks at weights.
#include <cmath>
#include <set>

#include "base/text.h"
#include "math/areas/graphs/ops.h"
#include "math/arith/attempt.h"
#include "math/arith/matrix.h"
#include "math/graph/traversal.h"
#include "math/language/graph_forms.h"
#include "math/language/legacy.h"
#include "math/oracles/igraph.h"
#include "math/term/print.h"

namespace reckon {
namespace {

using graphs::Graph;
using graphs::Vertex;
using graphs::Vertices;

Answer cliques(const Args& a) {
  const Graph graph = ignoring_directions(a, read_graph(a[0]).graph);
  std::vector<Vertices> found = igraph::maximal_cliques(graph);
  for (Vertices& clique : found) std::ranges::sort(clique);
  std::ranges::sort(
      found, [](const Vertices& p, const Vertices& q) { return p.size() != q.size() ? p.size() > q.size() : p < q; });
  Exprs lists;
  for (const Vertices& clique : found) lists.push_back(vertex_list(graph, clique));
  return list(lists);
}

Check check_cliques(const Args& a, const Expr& answer) {
  const Graph graph = read_graph(a[0]).graph.undirected();
  std::set<const graphs::Edge*> covered;
  for (const Expr& item : answer.args()) {
    const Vertices clique = vertices_in(graph, item).value_or(Vertices());
    const auto meets_all = [&](Vertex vertex) {
      return std::ranges::all_of(clique,
                                 [&](Vertex other) { return other == vertex || graph.edge(vertex, other) != nullptr; });
    };
    if (clique.empty() || !std::ranges::all_of(clique, meets_all)) return refuted();
    const Vertex sparsest =
        std::ranges::min(clique, {}, [&graph](Vertex vertex) { return graph.steps(vertex).size(); });
    for (const graphs::Step& step : graph.steps(sparsest)) {
      if (std::ranges::count(clique, step.to) == 0 && meets_all(step.to)) return refuted();
    }
    for (const Vertex one : clique) {
      for (const Vertex other : clique) covered.insert(graph.edge(one, other));
    }
  }
  covered.erase(nullptr);
  return exactly_if(covered.size() == graph.edges().size(),
                    "each is a maximal clique, and together they cover every edge");
}

Answer girth(const Args& a) {
  const double length = igraph::girth(ignoring_directions(a, read_graph(a[0]).graph));
  return std::isinf(length) ? infinity() : Expr(std::lround(length));
}

Check check_girth(const Args& a, const Expr& answer) {
  const auto length = graphs::shortest_cycle(read_graph(a[0]).graph.undirected());
  return exactly_if(answer == (length ? Expr(static_cast<long>(*length)) : infinity()),
                    "a second search from every vertex agrees");
}

bool carries(const Graph& from, const Graph& to, const Vertices& map) {
  return std::set(map.begin(), map.end()).size() == to.size() && from.edges().size() == to.edges().size() &&
         std::ranges::all_of(from.edges(),
                             [&](const graphs::Edge& e) { return to.edge(map[e.from], map[e.to]) != nullptr; });
}

std::string described(const Graph& from, const Graph& to, const Vertices& map) {
  std::vector<std::string> moves;
  for (Vertex vertex = 0; vertex < from.size(); ++vertex) {
    if (&from != &to || map[vertex] != vertex) moves.push_back(from.name(vertex) + " -> " + to.name(map[vertex]));
  }
  return join(moves, ", ");
}

std::multiset<size_t> degrees(const Graph& graph) {
  std::multiset<size_t> all;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) all.insert(graph.steps(vertex).size());
  return all;
}

Check recount(const Graph& one, const Graph& other, const Expr& count) {
  const auto counted = count.small_integer().value_or(INT32_MAX) > 100'000
                           ? std::nullopt
                           : attempt(kBrief, [&] { return Expr(igraph::count_isomorphisms(one, other)); });
  if (!counted) return unchecked("a second algorithm would take too long");
  return exactly_if(*counted == count, "a second algorithm, VF2, agrees");
}

Answer isomorphic(const Args& a) {
  const Graph one = read_graph(a[0]).graph;
  const Graph other = read_graph(a[1]).graph;
  if (one.directed() != other.directed())
    fail(Fault::bad_input, "One graph is directed and the other is not. Make them alike.");
  if (degrees(one) != degrees(other)) return checked(boolean(false), exactly("their degrees differ"));
  const auto map = igraph::isomorphism(one, other);
  if (!map) return checked(boolean(false), recount(one, other, 0));
  Answer answer = checked(boolean(true), exactly_if(carries(one, other, *map), "the map carries edges onto edges"));
  answer.notes.push_back("A map: " + described(one, other, *map));
  return answer;
}

Answer automorphisms(const Args& a) {
  const Graph graph = read_graph(a[0]).graph;
  const igraph::Group group = igraph::automorphisms(graph);
  Answer answer((Integer(group.order)));
  std::vector<std::string> generators;
  for (const Vertices& map : group.generators) {
    if (!carries(graph, graph, map)) answer.check = refuted();
    generators.push_back("(" + described(graph, graph, map) + ")");
  }
  if (!generators.empty()) answer.notes.push_back("Generators: " + join(generators, ", "));
  return answer;
}

Check check_automorphisms(const Args& a, const Expr& answer) {
  const Graph graph = read_graph(a[0]).graph;
  return recount(graph, graph, answer);
}

Answer spectrum(const Args& a) {
  const Graph graph = read_graph(a[0]).graph;
  if (graph.size() == 0 || graph.size() > 1000) fail(Fault::too_large, "graph_spectrum takes 1 to 1,000 vertices.");
  Matrix adjacency(graph.size(), graph.size());
  for (const Expr& edge : a[0][0].args()) {
    const Vertex from = graph.named(vertex_name(edge[0]));
    const Vertex to = graph.named(vertex_name(edge[1]));
    adjacency(from, to) = edge.size() == 3 ? edge[2] : 1;
    if (!graph.directed()) adjacency(to, from) = adjacency(from, to);
  }
  return checked(a.evaluator.evaluate(Expr::raw(Kind::call, {adjacency.to_expr()}, "eigenvalues")),
                 tested("as eigenvalues"));
}

}  // namespace

Graph ignoring_directions(const Args& a, const Graph& graph) {
  if (graph.directed()) a.evaluator.findings.note("The directions of the edges were ignored.");
  return graph.undirected();
}

std::vector<Op> graph_structure_ops() {
  return from_legacy({
      {"graph_cliques",
       "graph:graph",
       "The maximal cliques, largest first. Directions are ignored.",
       {{"graph_cliques([[1, 2], [2, 3], [1, 3], [3, 4]])", "[[1, 2, 3], [3, 4]]"}},
       {cliques},
       check_cliques,
       "complete subgraph"},
      {"graph_girth",
       "graph:graph",
       "The number of edges in a shortest cycle, or inf. Directions and loops are ignored.",
       {{R"(graph_girth(graph_from_graph6("IheA@GUAo")))", "5"}},
       {girth},
       check_girth},
      {"graph_isomorphic",
       "graph:graph, other:graph",
       "Whether two graphs are the same but for names and weights. A note gives a map.",
       {{"graph_isomorphic([[1, 2], [2, 3]], [[A, B], [A, C]])", "true"}},
       {isomorphic},
       nullptr,
       "isomorphism"},
      {"graph_automorphisms",
       "graph:graph",
       "The order of the automorphism group. Weights are ignored. A note gives generators.",
       {{R"(graph_automorphisms(graph_from_graph6("IheA@GUAo")))", "120"}},
       {automorphisms},
       check_automorphisms,
       "symmetry symmetries"},
      {"graph_spectrum",
       "graph:graph",
       "The eigenvalues of the adjacency matrix, with weights as its entries.",
       {{"graph_spectrum([[1, 2], [2, 3], [1, 3]])", "[-1, -1, 2]"}},
       {spectrum}},
  });
}

}  // namespace reckon
