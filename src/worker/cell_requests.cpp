#include "worker/cell_requests.h"

#include "base/text.h"
#include "math/areas/graphs/walks.h"
#include "math/doubles/formula.h"
#include "math/language/graph_forms.h"
#include "worker/catalog.h"
#include "worker/compute.h"

namespace reckon {
namespace {

using graphs::Graph;
using graphs::Vertex;
constexpr std::string_view kOptions = "vars assume digits";

json::array names_of(const Graph& graph, const graphs::Vertices& vertices) {
  json::array names;
  for (const Vertex vertex : vertices) names.emplace_back(graph.name(vertex));
  return names;
}

Graph graph_argument(const json::object& args, std::vector<std::string>& notes) {
  if (string_at(object_at(args, "graph"), "$type") == "graph") return read_graph_json(object_at(args, "graph"));
  const json::value* given = args.if_contains("graph");
  if (given == nullptr) fail(Fault::bad_input, "'graph' is missing. Refer to a graph_parse_edge_list cell.");
  Evaluator evaluator(catalog());
  const Expr raw = Input(evaluator, {}, {}).read(*given, Takes::graph);
  ScaledGraph scaled =
      read_graph(as_graph(canonical(evaluator.evaluate(evaluator.with_names_as_text(raw, {}), {}).value), notes));
  for (size_t i = 0; i < scaled.graph.edges().size(); ++i) {
    scaled.graph.reweigh(i, scaled.graph.edges()[i].weight / scaled.unit.get_den().get_d());
  }
  return std::move(scaled.graph);
}

std::string start_argument(const json::object& args) {
  const json::value* start = args.if_contains("start");
  if (object_at(args, "start").contains("result")) return std::string(string_at(object_at(args, "start"), "result"));
  if (start == nullptr || !(start->is_string() || start->is_number()))
    fail(Fault::bad_input, "'start' is a vertex's name.");
  return start->is_string() ? std::string(start->get_string()) : to_json(*start);
}

wire::CellValue parsed(const json::object& args) {
  const json::value* text = args.if_contains("text");
  if (string_at(object_at(args, "text"), "$type") == "file") text = object_at(args, "text").if_contains("text");
  const json::value* directed = args.if_contains("directed");
  if (text == nullptr || !text->is_string() || (directed != nullptr && !directed->is_bool())) {
    fail(Fault::bad_input, "graph_parse_edge_list takes 'text', a string or a file, and 'directed', true or false.");
  }
  const graphs::EdgeList read = read_graph_text(text->get_string(), directed == nullptr || directed->get_bool(), true);
  json::object hidden;
  json::object value = graph_json(read.graph, hidden);
  return {std::move(value), std::move(hidden), read.notes};
}

json::value analysis(const Graph& graph) {
  const GraphAnalysis found = analyze(graph);
  const auto groups = [&graph](const std::vector<graphs::Vertices>& components) {
    json::array lists;
    for (const graphs::Vertices& members : components) lists.emplace_back(names_of(graph, members));
    return lists;
  };
  json::array matrix;
  json::array order;
  for (Vertex from = 0; from < graph.size(); ++from) {
    order.emplace_back(graph.name(from));
    json::array& row = matrix.emplace_back(json::array()).get_array();
    for (Vertex to = 0; to < graph.size(); ++to) row.push_back(json_number(matrix_entry(graph, from, to)));
  }
  return json::object{{"hasCycle", found.has_cycle},
                      {"connectedComponents", groups(found.components)},
                      {"stronglyConnectedComponents", groups(found.strong_components)},
                      {"topologicalOrder", found.order ? json::value(names_of(graph, *found.order)) : json::value()},
                      {"adjacencyMatrix", json::object{{"matrix", std::move(matrix)}, {"order", std::move(order)}}}};
}

json::value walked(std::string_view op, const json::object& args, const Graph& graph) {
  if (op == "graph_analyze") return analysis(graph);
  if (op != "graph_dijkstra") return names_of(graph, visiting_order(graph, start_argument(args), op == "graph_dfs"));
  json::array rows;
  for (const double distance : checked_distances(graph, start_argument(args))) {
    rows.emplace_back(
        json::object{{"vertex", graph.name(static_cast<Vertex>(rows.size()))}, {"distance", json_number(distance)}});
  }
  return rows;
}

wire::CellValue evaluated(std::string_view name, const json::object& args) {
  const Op* op = catalog().find(name);
  json::object options;
  json::object arguments;
  for (const auto& arg : args) {
    const bool own =
        op != nullptr && std::ranges::count(op->parameters, std::string_view(arg.key()), &Parameter::name) > 0;
    (!own && is_word_of(arg.key(), kOptions) ? options : arguments)[arg.key()] = arg.value();
  }
  if (op == nullptr && !arguments.contains("expr")) fail(Fault::bad_input, "compute needs 'expr'.");
  json::object value{{"$type", "expr"}};
  wire::Computed computed = compute_value(op, arguments, options);
  for (auto& field : computed.fields) value[field.key()] = std::move(field.value());
  return {.value = std::move(value), .picture = std::move(computed.picture)};
}

}  // namespace

wire::Signatures cell_ops() {
  wire::NamedLists ops{{"compute", {"expr", "vars", "assume", "digits"}}};
  for (const Op& op : catalog().ops()) {
    std::vector<std::string>& names = ops[std::string(op.name)];
    for (const Parameter& parameter : op.parameters) names.emplace_back(parameter.name);
    for (const std::string& option : split(kOptions, ' ')) {
      if (std::ranges::count(op.parameters, option, &Parameter::name) == 0) names.emplace_back(option);
    }
  }
  return {std::move(ops)};
}

wire::CellValue cell_request(std::string_view op, const json::object& args) {
  if (op == "math_eval") return {.value = doubles::math_eval(args, UINT64_MAX).value_or(nullptr)};
  if (op == "graph_parse_edge_list") return parsed(args);
  if (is_word_of(op, "graph_analyze graph_bfs graph_dfs graph_dijkstra")) {
    std::vector<std::string> notes;
    json::value value = walked(op, args, graph_argument(args, notes));
    return {.value = std::move(value), .notes = std::move(notes)};
  }
  return evaluated(op, args);
}

}  // namespace reckon
