#include "math/language/graph_forms.h"

#include <cmath>
#include <numeric>
#include <unordered_map>

#include "base/text.h"
#include "math/language/file_forms.h"
#include "math/oracles/igraph.h"
#include "math/term/print.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

using graphs::Graph;
using graphs::Vertex;
constexpr double kLargestWhole = 9007199254740992.0;  // 2^53: a double holds each whole number below it.
constexpr long kRoundedDigits = 11;                   // What kRelativeErrorOfWeights leaves.
constexpr double kLargestWeight = 1e290;              // Sums stay finite, and its reciprocal keeps all its digits.
constexpr const char* kOnRepeatedEdges = "A repeated edge counts once, with its last weight.";

Expr shortest_decimal(double number) {
  if (std::trunc(number) == number && std::abs(number) < kLargestWhole) return static_cast<long>(number);
  return exact_decimal(fmt::format("{}", number));
}

Expr written(const Graph& graph, const std::function<Expr(size_t edge)>& weight_of) {
  graphs::Vertices all(graph.size());
  std::iota(all.begin(), all.end(), 0);
  const Expr vertices = vertex_list(graph, all);
  Exprs edges;
  edges.reserve(graph.edges().size());
  for (const graphs::Edge& edge : graph.edges()) {
    Exprs parts = {vertices[edge.from], vertices[edge.to]};
    if (const Expr weight = weight_of(edges.size()); weight != 1) parts.push_back(weight);
    edges.push_back(list(std::move(parts)));
  }
  return Expr::node(Kind::call, {list(std::move(edges)), boolean(graph.directed()), vertices}, "graph");
}

Graph assembled(const Expr& edges, const Expr& directed, const Exprs& vertices, std::vector<Rational>& weights) {
  if (!edges.is_list() || (directed != boolean(true) && directed != boolean(false))) {
    fail(Fault::bad_input,
         R"(Give a graph as [[A, B, 4], [B, C]], as "A B 4\nB C", or as graph(edges, directed=true).)");
  }
  Graph graph(directed == boolean(true));
  weights.reserve(edges.size());  // Growing would copy each rational.
  for (const Expr& vertex : vertices) graph.add_vertex(vertex_name(vertex));
  for (const Expr& edge : edges.args()) {
    const bool weighted = edge.size() == 3 && (edge[2].is_number() || edge[2].is(Kind::decimal));
    if (!edge.is_list() || (edge.size() != 2 && !weighted)) {
      fail(Fault::bad_input, "An edge is [from, to] or [from, to, rational weight], and {} is not.", quote(edge));
    }
    const Vertex from = graph.add_vertex(vertex_name(edge[0]));
    const size_t index = graph.add_edge(from, graph.add_vertex(vertex_name(edge[1])), 1);
    weights.resize(graph.edges().size());
    weights[index] = weighted ? edge[2].value() : 1;
  }
  return graph;
}

graphs::EdgeList read_in_format(graphs::Format format, std::string_view text, std::optional<bool> directed,
                                bool prefers_plain) {
  if (format == graphs::Format::dimacs) return graphs::read_dimacs(text, directed);
  if (format == graphs::Format::matrix_market) return graphs::read_matrix_market(text, directed);
  if (format == graphs::Format::gml) return igraph::read_gml(text, directed);
  if (format == graphs::Format::edge_list) {
    if (!prefers_plain) graphs::refuse_lookalikes(text);
    return graphs::read_edge_list(text, directed);
  }
  graphs::EdgeList read(directed, false);
  read.graph = graphs::read_graph6(text);
  const bool may_be_name = std::ranges::all_of(trim(text), [](unsigned char c) { return std::isalpha(c) != 0; });
  if (may_be_name) read.note(fmt::format("\"{}\" was read as graph6.", excerpt(trim(text))));
  return read;
}

}  // namespace

Expr ScaledGraph::value(double amount) const {
  if (std::isinf(amount)) return infinity();
  if (exact || amount == 0) return Rational(amount * unit);
  return Expr::decimal(amount, std::abs(amount) * kRelativeErrorOfWeights, kRoundedDigits);
}

bool ScaledGraph::same(double a, double b) const {
  return a == b || (!exact && std::abs(a - b) < kRelativeErrorOfWeights * std::abs(a + b));
}

bool ScaledGraph::is_value(const Expr& e, double amount) const {
  return !exact && e.is(Kind::decimal) ? same(e.value().get_d(), amount) : e == value(amount);
}

std::string vertex_name(const Expr& e) {
  if (const std::optional<long> number = e.small_integer()) return std::to_string(*number);
  return e.is(Kind::text) ? e.name() : to_text(e);
}

Expr vertex_expr(const Graph& graph, Vertex vertex) {
  const std::string& name = graph.name(vertex);
  const long number = std::strtol(name.c_str(), nullptr, 10);
  return std::to_string(number) == name ? Expr(number) : Expr::text(name);
}

Expr vertex_list(const Graph& graph, const graphs::Vertices& vertices) {
  Exprs names;
  for (const Vertex vertex : vertices) names.push_back(vertex_expr(graph, vertex));
  return list(names);
}

std::optional<graphs::Vertices> vertices_in(const Graph& graph, const Expr& names) {
  if (!names.is_list()) return std::nullopt;
  graphs::Vertices vertices;
  for (const Expr& name : names.args()) {
    const Vertex* found = graph.find(vertex_name(name));
    if (found == nullptr) return std::nullopt;
    vertices.push_back(*found);
  }
  return vertices;
}

Expr graph_expr(const Graph& graph) {
  std::unordered_map<double, Expr> known;  // Equal weights share one node.
  return written(graph, [&](size_t edge) {
    const auto [entry, is_new] = known.try_emplace(graph.edges()[edge].weight);
    if (is_new) entry->second = shortest_decimal(entry->first);
    return entry->second;
  });
}

Expr graph_expr(const Graph& graph, const std::vector<Rational>& weights) {
  return written(graph, [&weights](size_t edge) { return weights[edge]; });
}

Expr make_graph(const Expr& edges, const Expr& directed, const Exprs& vertices, std::vector<std::string>& notes) {
  std::vector<Rational> weights;
  const Graph graph = assembled(edges, directed, vertices, weights);
  if (graph.edges().size() < edges.size()) notes.emplace_back(kOnRepeatedEdges);
  const auto is_row = [&edges](const Expr& row) {
    return row.size() == edges.size() &&
           std::ranges::all_of(row.args(), [](const Expr& e) { return e == 0 || e == 1; });
  };
  const bool zero_diagonal = edges.size() == 3 && std::ranges::count(edges.args(), size_t{3}, &Expr::size) == 3 &&
                             edges[0][0] == 0 && edges[1][1] == 0 && edges[2][2] == 0;
  if (zero_diagonal || (edges.size() > 1 && std::ranges::all_of(edges.args(), is_row)))
    notes.emplace_back("The rows were read as edges [from, to, weight], not as an adjacency matrix.");
  if (edges.has_decimals()) notes.emplace_back("A rounded weight was taken as exact.");
  return graph_expr(graph, weights);
}

graphs::EdgeList read_graph_text(std::string_view text, std::optional<bool> directed, bool prefers_plain) {
  const graphs::Format format = graphs::format_of(text, prefers_plain);
  graphs::EdgeList read = read_in_format(format, text, directed, prefers_plain);
  // math-grapher's op says so in its description.
  if (read.lost_a_weight && !(prefers_plain && format == graphs::Format::edge_list)) read.note(kOnRepeatedEdges);
  return read;
}

Expr as_graph(const Expr& e, std::vector<std::string>& notes) {
  if (e.is_call("graph")) return e;
  const std::string* text = text_behind(e);
  if (text == nullptr) return make_graph(e, boolean(false), {}, notes);
  graphs::EdgeList read = read_graph_text(*text, std::nullopt);
  if (read.graph.size() == 1 && read.graph.name(0) == trim(*text) && trim(*text).size() > 1) {
    fail(Fault::bad_input, R"("{}" is one word, and graphs are not known by name. Give its edges, as in "A B\nB C".)",
         excerpt(trim(*text)));
  }
  notes = std::move(read.notes);
  return graph_expr(read.graph);
}

ScaledGraph read_graph(const Expr& graph) {
  std::vector<Rational> weights;
  ScaledGraph scaled{assembled(graph[0], graph[1], graph[2].args(), weights)};
  Integer scale = 1;
  for (size_t i = 0; i < weights.size() && scale < kLargestWhole; ++i) scale = lcm(scale, weights[i].get_den());
  Rational total = 0;
  for (size_t i = 0; i < weights.size() && scale < kLargestWhole; ++i) total += ::abs(weights[i]) * scale;
  scaled.exact = scale < kLargestWhole && total < kLargestWhole;
  if (scaled.exact) scaled.unit = Rational(1, scale);
  for (size_t i = 0; i < weights.size(); ++i) {
    const Rational weight = weights[i] / scaled.unit;
    if (weight != 0 && (::abs(weight) > kLargestWeight || ::abs(weight) < 1 / kLargestWeight))
      fail(Fault::too_large, "A weight is past the range of doubles. Rescale them.");
    scaled.graph.reweigh(i, weight.get_d());
  }
  scaled.weights = std::move(weights);
  return scaled;
}

json::object graph_json(const Graph& graph, json::object& hidden) {
  json::array vertices;
  json::array edges;
  json::array places(graph.directed() ? 0 : graph.edges().size());
  for (Vertex from = 0; from < graph.size(); ++from) {
    vertices.emplace_back(graph.name(from));
    for (const graphs::Step& step : graph.steps(from)) {
      if (!graph.directed() && step.to < from) continue;
      if (!graph.directed()) places[step.edge] = edges.size();
      edges.emplace_back(json::object{{"from", graph.name(from)},
                                      {"to", graph.name(step.to)},
                                      {"weight", json_number(graph.edges()[step.edge].weight)}});
    }
  }
  if (!graph.directed()) hidden["$order"] = std::move(places);
  return {{"$type", "graph"},
          {"directed", graph.directed()},
          {"vertices", std::move(vertices)},
          {"edges", std::move(edges)}};
}

Graph read_graph_json(const json::object& value) {
  try {
    Graph graph(value.at("directed").as_bool());
    for (const json::value& vertex : array_at(value, "vertices")) graph.add_vertex(std::string(vertex.as_string()));
    const json::array& edges = value.at("edges").as_array();
    const json::array& order = array_at(value, "$order");
    for (size_t i = 0; i < edges.size(); ++i) {
      const json::object& edge = edges.at(order.empty() ? i : order.at(i).to_number<size_t>()).as_object();
      const Vertex from = graph.add_vertex(std::string(edge.at("from").as_string()));
      graph.add_edge(from, graph.add_vertex(std::string(edge.at("to").as_string())),
                     edge.contains("weight") ? edge.at("weight").to_number<double>() : 1);
    }
    return graph;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception&) {
    fail(Fault::bad_input, "A graph value has 'directed', 'vertices' as strings, and 'edges' as {{from, to, weight}}.");
  }
}

}  // namespace reckon
