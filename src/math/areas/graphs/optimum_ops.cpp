// Least paths and trees, greatest flows and matchings, fewest colours.
#include "math/areas/graphs/colouring.h"
#include "math/areas/graphs/ops.h"
#include "math/areas/graphs/optima.h"
#include "math/kernel/graph_colours.h"
#include "math/kernel/graphs.h"

namespace reckon {
namespace {

std::optional<Statement> no_path_is_shorter(const ShortestPath& q, const Candidate& answer) {
  if (!q.scaled().exact) return std::nullopt;
  return Statement{is_shortest_path(q.term, Expr::text(q.start), Expr::text(q.end), answer.value),
                   "potentials on the vertices show that no path is shorter"};
}

std::optional<Statement> no_flow_is_greater(const GreatestFlow& q, const Candidate& answer) {
  if (!q.scaled().exact) return std::nullopt;
  return Statement{has_greatest_flow(q.term, Expr::text(q.source), Expr::text(q.sink), answer.value),
                   "a valid flow fills a cut of the same size"};
}

Statement no_matching_is_greater(const GreatestMatching& q, const Candidate& answer) {
  return {is_greatest_matching(q.term, answer.value), "it is a matching, and meets the Tutte-Berge bound"};
}

Statement no_fewer_colours_do(const OnGraph& q, const Candidate& answer) {
  return {has_chromatic_number(q.term, answer.value),
          "a colouring has so many colours, and each case with fewer fails"};
}

}  // namespace

std::vector<Op> graph_optimum_ops() {
  return {
      declare<ShortestPath>({
          .name = "graph_shortest_path",
          .doc = "[length, vertices], or [inf, []] if there is no path.",
          .examples = {{"graph_shortest_path([[A, B, 4], [A, C, 2], [C, B, 1]], A, B)", R"([3, ["A", "C", "B"]])"}},
          .keywords = "route ; distance",
          .methods = {by_path_search},
          .statement = no_path_is_shorter,
          .certify = potentials_of,
          .test = test_path,
      }),
      declare<OnGraph>({
          .name = "graph_diameter",
          .doc = "The greatest distance, by weight; inf if some vertex cannot reach another.",
          .examples = {{"graph_diameter([[1, 2], [2, 3], [3, 4], [4, 1]])", "2"}},
          .methods = {by_all_distances},
          .test = test_diameter,
      }),
      declare<OnGraph>({
          .name = "graph_spanning_tree",
          .doc = "A spanning tree of least weight, as a graph. Directions are ignored.",
          .examples = {{"graph_spanning_tree([[1, 2, 4], [1, 3, 2], [3, 2, 1]])",
                        "graph([[1, 3, 2], [3, 2]], false, [1, 2, 3])"}},
          .keywords = "mst forest kruskal ; minimum prim algorithm",
          .methods = {by_prim},
          .test = test_tree,
      }),
      declare<GreatestFlow>({
          .name = "graph_max_flow",
          .doc = "The value of a greatest flow, with weights as capacities. A note gives a least cut.",
          .examples = {{R"(graph_max_flow("s -> a 3\ns -> b 2\na -> t 2\nb -> t 3\na -> b 1", s, t))", "5"}},
          .keywords = "mincut cut ; maximum minimum min network",
          .methods = {by_least_cut},
          .statement = no_flow_is_greater,
          .certify = flow_and_cut,
          .test = test_flow,
      }),
      declare<GreatestMatching>({
          .name = "graph_matching",
          .doc = "A matching with the most edges. Weights and directions are ignored.",
          .examples = {{"graph_matching([[1, 2], [2, 3], [3, 4]])", "[[1, 2], [3, 4]]"}},
          .keywords = "bipartite pairing ; maximum perfect",
          .methods = {by_blossoms},
          .statement = no_matching_is_greater,
          .certify = barrier_of,
      }),
      declare<OnGraph>({
          .name = "graph_chromatic_number",
          .doc = "The fewest colours that keep neighbours apart. A note gives a colouring. Weights and directions are "
                 "ignored.",
          .examples = {{"graph_chromatic_number([[1, 2], [2, 3], [3, 4], [4, 5], [5, 1]])", "3"}},
          .keywords = "coloring colouring color colour colors colours colorable ; vertex bipartite scheduling",
          .methods = {by_exhausting_colourings},
          .statement = no_fewer_colours_do,
      }),
  };
}

}  // namespace reckon
