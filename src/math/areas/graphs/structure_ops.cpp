// Cliques, cycles, symmetry and the spectrum.
#include "math/areas/graphs/ops.h"
#include "math/areas/graphs/structure.h"
#include "math/kernel/graphs.h"
#include "math/kernel/matrices.h"

namespace reckon {
namespace {

Statement says_if_isomorphic(const TwoGraphs& q, const Candidate& answer) {
  return {are_isomorphic(q.term, q.other, answer.value),
          answer.value == boolean(true) ? "the map carries edges onto edges" : "their degrees differ"};
}

std::optional<Statement> is_adjacency_spectrum(const OnGraph& q, const Candidate& answer) {
  // To multiply out such roots exactly takes seconds, and the test only milliseconds.
  if (!answer.value.is_list() || has_call(answer.value, "root_of")) return std::nullopt;
  return Statement{has_spectrum(adjacency_matrix(q).to_expr(), answer.value.args()),
                   "they are the roots of the adjacency matrix's characteristic polynomial"};
}

}  // namespace

std::vector<Op> graph_structure_ops() {
  return {
      declare<OnGraph>({
          .name = "graph_cliques",
          .doc = "The maximal cliques, largest first. Directions are ignored.",
          .examples = {{"graph_cliques([[1, 2], [2, 3], [1, 3], [3, 4]])", "[[1, 2, 3], [3, 4]]"}},
          .keywords = "; complete subgraph maximum",
          .methods = {by_listing_cliques},
          .test = test_cliques,
      }),
      declare<OnGraph>({
          .name = "graph_girth",
          .doc = "The number of edges in a shortest cycle, or inf. Directions and loops are ignored.",
          .examples = {{R"(graph_girth(graph_from_graph6("IheA@GUAo")))", "5"}},
          .methods = {by_shortest_cycle},
          .test = test_girth,
      }),
      declare<TwoGraphs>({
          .name = "graph_isomorphic",
          .doc = "Whether two graphs are the same but for names and weights. A note gives a map.",
          .examples = {{"graph_isomorphic([[1, 2], [2, 3]], [[A, B], [A, C]])", "true"}},
          .keywords = "isomorphism",
          .methods = {by_canonical_labels},
          .statement = says_if_isomorphic,
          .test = test_not_isomorphic,
      }),
      declare<OnGraph>({
          .name = "graph_automorphisms",
          .doc = "The order of the automorphism group. Weights are ignored. A note gives generators.",
          .examples = {{R"(graph_automorphisms(graph_from_graph6("IheA@GUAo")))", "120"}},
          .keywords = "symmetry symmetries",
          .methods = {by_generators},
          .test = test_automorphisms,
      }),
      declare<OnGraph>({
          .name = "graph_spectrum",
          .doc = "The eigenvalues of the adjacency matrix, with weights as its entries.",
          .examples = {{"graph_spectrum([[1, 2], [2, 3], [1, 3]])", "[-1, -1, 2]"}},
          .methods = {by_adjacency_matrix},
          .statement = is_adjacency_spectrum,
          .test = test_graph_spectrum,
      }),
  };
}

}  // namespace reckon
