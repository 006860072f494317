// Making graphs, and walking them.
#include "base/text.h"
#include "math/areas/graphs/ops.h"
#include "math/areas/graphs/walks.h"
#include "math/graph/formats.h"
#include "math/language/graph_forms.h"
#include "math/language/legacy.h"

namespace reckon {
namespace {

using graphs::Vertex;

Answer from_edges(const Args& a) {
  if (a.has(2) && !a[2].is_list()) fail(Fault::bad_input, "'vertices' is a list of names.");
  const Expr vertices = a.has(2) ? a[2] : list({});
  Answer answer = checked(0, exactly("built as given"));
  answer.value = make_graph(a[0], a[1], vertices.args(), answer.notes);
  return answer;
}

Answer from_edge_list(const Args& a) {
  graphs::EdgeList read = graphs::read_edge_list(a[0].name(), a.word(1, "true false") == "true");
  Answer answer = checked(graph_expr(read.graph), exactly("built as given"));
  answer.notes = std::move(read.notes);
  return answer;
}

Check check_graph6(const Args& a, const Expr& answer) {
  return exactly_if(trim(a[0].name()).ends_with(graphs::write_graph6(read_graph(answer).graph)), "encoded again");
}

Answer analysis(const Args& a) {
  const ScaledGraph scaled = read_graph(a[0]);
  const graphs::Graph& graph = scaled.graph;
  const GraphAnalysis found = analyze(graph);
  const auto groups = [&graph](const std::vector<graphs::Vertices>& components) {
    Exprs lists;
    for (const graphs::Vertices& members : components) lists.push_back(vertex_list(graph, members));
    return list(lists);
  };
  Exprs rows;
  for (Vertex from = 0; from < graph.size(); ++from) {
    Exprs row;
    for (Vertex to = 0; to < graph.size(); ++to) row.push_back(scaled.value(matrix_entry(graph, from, to)));
    rows.push_back(list(row));
  }
  const auto field = [](const char* name, const Expr& value) { return list({Expr::text(name), value}); };
  return checked(
      list({field("hasCycle", boolean(found.has_cycle)), field("connectedComponents", groups(found.components)),
            field("stronglyConnectedComponents", groups(found.strong_components)),
            field("topologicalOrder", found.order ? vertex_list(graph, *found.order) : boolean(false)),
            field("adjacencyMatrix", list(rows))}),
      exactly("a second algorithm agrees on cycles and on the numbers of components"));
}

Method walk(bool depth_first) {
  return [depth_first](const Args& a) {
    const graphs::Graph graph = read_graph(a[0]).graph;
    return checked(vertex_list(graph, visiting_order(graph, a[1].name(), depth_first)),
                   exactly("a second search reaches as many vertices"));
  };
}

Answer distances(const Args& a) {
  const ScaledGraph scaled = read_graph(a[0]);
  Exprs rows;
  for (const double distance : checked_distances(scaled.graph, a[1].name())) {
    rows.push_back(list({vertex_expr(scaled.graph, static_cast<Vertex>(rows.size())), scaled.value(distance)}));
  }
  return checked(list(rows), {Agreement::tested, "a second search gives the same distances"});
}

}  // namespace

std::vector<Op> graph_walk_ops() {
  return from_legacy({
      {"graph",
       "edges:names, directed:any=false, vertices:names?",
       "A graph from [from, to] or [from, to, weight] edges. An op that takes a graph also takes such a list, or the "
       "text of an edge list; those are undirected unless the text has arrows.",
       {{"graph([[A, B, 4], [B, C]])", R"(graph([["A", "B", 4], ["B", "C"]], false, ["A", "B", "C"]))"}},
       {from_edges},
       nullptr,
       "network"},
      {"graph_parse_edge_list",
       "text:word, directed:word=true",
       "A graph from lines of 'from to [weight]', or of one vertex. A repeated edge keeps its last weight.",
       {{R"(graph_parse_edge_list("1 2 0.5\n3"))", "graph([[1, 2, 1/2]], true, [1, 2, 3])"}},
       {from_edge_list},
       nullptr,
       "csv network"},
      {"graph_from_graph6",
       "text:word",
       "A graph from its graph6 string, with vertices from 0.",
       {{R"(graph_from_graph6("Bg"))", "graph([[0, 1], [1, 2]], false, [0, 1, 2])"}},
       {[](const Args& a) { return graph_expr(graphs::read_graph6(a[0].name())); }},
       check_graph6,
       "g6 nauty"},
      {"graph_analyze",
       "graph:graph",
       "Whether there is a cycle; the weak and strong components; a topological order, or false; the matrix of "
       "weights.",
       {{R"(graph_analyze("1 -> 2"))",
         R"([["hasCycle", false], ["connectedComponents", [[1, 2]]], ["stronglyConnectedComponents", [[2], [1]]], )"
         R"(["topologicalOrder", [1, 2]], ["adjacencyMatrix", [[0, 1], [inf, 0]]]])"}},
       {analysis},
       nullptr,
       "connected adjacency sort acyclic dag"},
      {"graph_bfs",
       "graph:graph, start:word",
       "The vertices in breadth-first order.",
       {{"graph_bfs([[1, 2], [2, 3], [1, 4]], 1)", "[1, 2, 4, 3]"}},
       {walk(false)},
       nullptr,
       "search traversal reachable"},
      {"graph_dfs",
       "graph:graph, start:word",
       "The vertices in depth-first order.",
       {{"graph_dfs([[1, 2], [2, 3], [1, 4]], 1)", "[1, 2, 3, 4]"}},
       {walk(true)},
       nullptr,
       "search traversal"},
      {"graph_dijkstra",
       "graph:graph, start:word",
       "[vertex, distance] for every vertex.",
       {{"graph_dijkstra([[1, 2, 5], [2, 3, 1/2]], 1)", "[[1, 0], [2, 5], [3, 11/2]]"}},
       {distances}},
  });
}

}  // namespace reckon
