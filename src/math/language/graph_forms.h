// A graph as an expression, graph(edges, directed, vertices), and as the JSON of a cell.
#pragma once

#include "base/json.h"
#include "math/graph/formats.h"
#include "math/term/expr.h"

namespace reckon {

// Of a sum of weights that doubles do not add exactly. It leaves room for ten thousand roundings.
constexpr double kRelativeErrorOfWeights = 1e-12;

// Weights are whole multiples of `unit`, with a sum below 2^53, so that doubles add them exactly. Where the numbers
// do not allow that, `exact` is false and `unit` is 1.
struct ScaledGraph {
  graphs::Graph graph;
  std::vector<Rational> weights = {};  // Of the edges, as they were given.
  Rational unit = 1;
  bool exact = true;

  Expr value(double amount) const;
  bool same(double a, double b) const;
  bool is_value(const Expr& e, double amount) const;
};

// In any format that is read. math/graph/formats.h says what `directed` does.
graphs::EdgeList read_graph_text(std::string_view text, std::optional<bool> directed, bool prefers_plain = false);

// Takes graph(...), a list of edges, the text of a graph, or a file's table.
Expr as_graph(const Expr& e, std::vector<std::string>& notes);
Expr make_graph(const Expr& edges, const Expr& directed, const Exprs& vertices, std::vector<std::string>& notes);
ScaledGraph read_graph(const Expr& graph);
Expr graph_expr(const graphs::Graph& graph);  // Each weight as the shortest decimal that its double stands for.
Expr graph_expr(const graphs::Graph& graph, const std::vector<Rational>& weights);

std::string vertex_name(const Expr& e);
Expr vertex_expr(const graphs::Graph& graph, graphs::Vertex vertex);
Expr vertex_list(const graphs::Graph& graph, const graphs::Vertices& vertices);

std::optional<graphs::Vertices> vertices_in(const graphs::Graph& graph,
                                            const Expr& names);  // If it is a list, and the graph has them all.

// Edges go by vertex, as in math-grapher. That loses the order of an undirected graph's neighbours, so the key
// "$order" of `hidden` keeps it.
json::object graph_json(const graphs::Graph& graph, json::object& hidden);
graphs::Graph read_graph_json(const json::object& value);

}  // namespace reckon
