// Making graphs, and walking them.
#include "math/areas/graphs/making.h"
#include "math/areas/graphs/ops.h"
#include "math/areas/graphs/walking.h"
#include "math/kernel/graphs.h"

namespace reckon {
namespace {

Statement is_as_listed(const ListedGraph& q, const Candidate& answer) {
  std::vector<std::string> notes;
  return {are_same_graph(answer.value, q.as_given(notes)), "it has just these vertices and edges"};
}

std::optional<Statement> are_distances(const FromVertex& q, const Candidate& answer) {
  if (!q.scaled().exact) return std::nullopt;
  return Statement{has_distances(q.term, Expr::text(q.start), answer.value),
                   "each distance is that of a path, and no edge shortens one"};
}

}  // namespace

std::vector<Op> graph_walk_ops() {
  return {
      declare<ListedGraph>({
          .name = "graph",
          .doc =
              "A graph from [from, to] or [from, to, weight] edges. An op that takes a graph also takes such a list, "
              "or the text of an edge list; those are undirected unless the text has arrows.",
          .examples = {{"graph([[A, B, 4], [B, C]])", R"(graph([["A", "B", 4], ["B", "C"]], false, ["A", "B", "C"]))"}},
          .keywords = "network",
          .methods = {by_listing},
          .statement = is_as_listed,
          .test = test_listed_graph,
          .stays_symbolic = true,
      }),
      declare<EdgeListText>({
          .name = "graph_parse_edge_list",
          .doc = "A graph from lines of 'from to [weight]', or of one vertex. A repeated edge keeps its last weight.",
          .examples = {{R"(graph_parse_edge_list("1 2 0.5\n3"))", "graph([[1, 2, 1/2]], true, [1, 2, 3])"}},
          .keywords = "; csv network",
          .methods = {by_reading_lines},
          .test = test_edge_list,
      }),
      declare<Graph6Text>({
          .name = "graph_from_graph6",
          .doc = "A graph from its graph6 string, with vertices from 0.",
          .examples = {{R"(graph_from_graph6("Bg"))", "graph([[0, 1], [1, 2]], false, [0, 1, 2])"}},
          .keywords = "g6 nauty",
          .methods = {by_decoding_graph6},
          .test = test_graph6,
      }),
      declare<OnGraph>({
          .name = "graph_analyze",
          .doc = "Whether there is a cycle; the weak and strong components; a topological order, or false; the matrix "
                 "of weights.",
          .examples =
              {{R"(graph_analyze("1 -> 2"))",
                R"([["hasCycle", false], ["connectedComponents", [[1, 2]]], ["stronglyConnectedComponents", [[2], [1]]], )"
                R"(["topologicalOrder", [1, 2]], ["adjacencyMatrix", [[0, 1], [inf, 0]]]])"}},
          .keywords =
              "connected components adjacency acyclic dag topological toposort cycle ; sort matrix detect strongly",
          .methods = {by_analysis},
          .test = test_analysis,
      }),
      declare<FromVertex>({
          .name = "graph_bfs",
          .doc = "The vertices in breadth-first order.",
          .examples = {{"graph_bfs([[1, 2], [2, 3], [1, 4]], 1)", "[1, 2, 4, 3]"}},
          .keywords = "reachable traversal ; search",
          .methods = {by_breadth},
          .test = test_breadth_first,
      }),
      declare<FromVertex>({
          .name = "graph_dfs",
          .doc = "The vertices in depth-first order.",
          .examples = {{"graph_dfs([[1, 2], [2, 3], [1, 4]], 1)", "[1, 2, 3, 4]"}},
          .keywords = "traversal ; search",
          .methods = {by_depth},
          .test = test_depth_first,
      }),
      declare<FromVertex>({
          .name = "graph_dijkstra",
          .doc = "[vertex, distance] for every vertex.",
          .examples = {{"graph_dijkstra([[1, 2, 5], [2, 3, 1/2]], 1)", "[[1, 0], [2, 5], [3, 11/2]]"}},
          .methods = {by_dijkstra},
          .statement = are_distances,
          .certify = ranks_on_shortest_paths,
          .test = test_distances,
      }),
  };
}

}  // namespace reckon
