// Reads the answers of walking.h back, and puts them to a second route.
#include <cmath>
#include "math/areas/graphs/walking.h"
#include "math/areas/graphs/walks.h"
#include "math/graph/traversal.h"

namespace reckon {
namespace {

bool is_matrix_of_weights(const ScaledGraph& scaled, const Expr& rows) {
  const graphs::Graph& graph = scaled.graph;
  if (!is_list_of(rows, graph.size())) return false;
  for (graphs::Vertex from = 0; from < graph.size(); ++from) {
    std::vector<double> row(graph.size(), INFINITY);
    for (const graphs::Step& step : graph.steps(from)) row[step.to] = graph.edges()[step.edge].weight;
    row[from] = 0;
    const auto is_entry = [&scaled](const Expr& e, double weight) { return scaled.is_value(e, weight); };
    if (!rows[from].is_list() || !std::ranges::equal(rows[from].args(), row, is_entry)) return false;
  }
  return true;
}

Check test_walk(const FromVertex& q, const Candidate& answer, bool depth_first) {
  const auto order = vertices_in(q.graph(), answer.value);
  return exactly_if(order && is_visiting_order(q.graph(), q.root(), *order, depth_first),
                    "each vertex is the one that is due next, and none that can be reached is missing");
}

}  // namespace

Check test_analysis(const OnGraph& q, const Candidate& answer) {
  const Expr& fields = answer.value;
  const auto is_field = [](const Expr& e, std::string_view name) { return is_list_of(e, 2) && e[0].name() == name; };
  if (!fields.is_list() || !std::ranges::equal(fields.args(), kAnalysisFields, is_field)) return refuted();
  const bool has_cycle = fields[0][1] == boolean(true);
  const auto weak = vertex_lists_in(q.graph(), fields[1][1]);
  const auto strong = vertex_lists_in(q.graph(), fields[2][1]);
  const auto order = vertices_in(q.graph(), fields[3][1]);
  if (fields[0][1] != boolean(has_cycle) || !weak || !strong || (!order && fields[3][1] != boolean(false)))
    return refuted();
  return q.agreement(
      is_analysis(q.graph(), {has_cycle, *weak, *strong, order}) && is_matrix_of_weights(q.scaled(), fields[4][1]),
      "a second algorithm agrees on cycles and components, and the order and the matrix fit each edge");
}

Check test_breadth_first(const FromVertex& q, const Candidate& answer) { return test_walk(q, answer, false); }

Check test_depth_first(const FromVertex& q, const Candidate& answer) { return test_walk(q, answer, true); }

Check test_distances(const FromVertex& q, const Candidate& answer) {
  const std::vector<double> far = graphs::distances_from(q.lengths(), q.root());
  bool agrees = is_list_of(answer.value, far.size());
  for (graphs::Vertex vertex = 0; agrees && vertex < far.size(); ++vertex) {
    const Expr& row = answer.value[vertex];
    agrees = is_list_of(row, 2) && row[0] == vertex_expr(q.graph(), vertex) && q.scaled().is_value(row[1], far[vertex]);
  }
  return q.agreement(agrees, "a second search gives the same distances");
}

}  // namespace reckon
