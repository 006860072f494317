#include "math/oracles/igraph.h"

#include <igraph.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <memory>
#include <unordered_set>

#include "base/failure.h"
#include "base/text.h"
#include "math/graph/words.h"
#include "math/table/unicode.h"

namespace reckon::igraph {
namespace {

constexpr size_t kMostCliques = 100'000;                    // A longer list is of no use in a reply.
constexpr igraph_integer_t kLayoutMovesForEachVertex = 50;  // The default of igraph's own front ends.

void must(igraph_error_t status) {
  if (status == IGRAPH_ENOMEM) throw std::bad_alloc();
  if (status != IGRAPH_SUCCESS) fail(Fault::unable, "igraph could not do this: {}.", igraph_strerror(status));
}

template <typename Native, void (*Destroy)(Native*)>
class Owned {
 public:
  template <typename Init, typename... Args>
  explicit Owned(Init init, Args&&... args) {
    igraph_set_error_handler(igraph_error_handler_ignore);
    igraph_set_warning_handler(igraph_warning_handler_ignore);
    must(init(&native_, args...));
  }
  ~Owned() { Destroy(&native_); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  operator Native*() { return &native_; }

 private:
  Native native_{};
};

Vertices listed(const igraph_vector_int_t* numbers) { return {numbers->stor_begin, numbers->end}; }

struct Numbers : Owned<igraph_vector_int_t, igraph_vector_int_destroy> {
  Numbers() : Owned(igraph_vector_int_init, 0) {}
  // The ends of the edges.
  Numbers(const Graph& graph, bool loops) : Numbers() {
    for (const graphs::Edge& edge : graph.edges()) {
      if (!loops && edge.from == edge.to) continue;
      must(igraph_vector_int_push_back(*this, edge.from));
      must(igraph_vector_int_push_back(*this, edge.to));
    }
  }
};

// Bliss and VF2 get graphs without loops, and a colour for the vertices that had one.
struct LoopMarks : Numbers {
  explicit LoopMarks(const Graph& graph) {
    for (Vertex v = 0; v < graph.size(); ++v)
      must(igraph_vector_int_push_back(*this, graph.edge(v, v) != nullptr ? 1 : 0));
  }
};

struct Reals : Owned<igraph_vector_t, igraph_vector_destroy> {
  Reals() : Owned(igraph_vector_init, 0) {}
  explicit Reals(const Graph& graph) : Reals() {
    for (const graphs::Edge& edge : graph.edges()) must(igraph_vector_push_back(*this, edge.weight));
  }
};

struct Table : Owned<igraph_matrix_t, igraph_matrix_destroy> {
  Table() : Owned(igraph_matrix_init, 0, 0) {}
};

struct Native : Owned<igraph_t, igraph_destroy> {
  explicit Native(const Graph& graph, bool loops = true)
      : Owned(igraph_create, Numbers(graph, loops), graph.size(), graph.directed()) {}
};

// igraph keeps labels and weights only while it has a table of attributes, which no other graph of ours may meet.
class GmlGraph {
 public:
  explicit GmlGraph(std::string_view text) {
    static std::string reason;
    reason.clear();
    igraph_set_warning_handler(igraph_warning_handler_ignore);
    igraph_set_error_handler([](const char* message, const char* /*file*/, int /*line*/, igraph_error_t /*status*/) {
      if (reason.empty()) reason = message;
      IGRAPH_FINALLY_FREE();
    });
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(
        fmemopen(const_cast<char*>(text.data()), text.size(), "r"), std::fclose);
    if (!stream) throw std::bad_alloc();
    const igraph_error_t status = igraph_read_graph_gml(&native_, stream.get());
    if (status == IGRAPH_ENOMEM) throw std::bad_alloc();
    if (status != IGRAPH_SUCCESS) fail(Fault::bad_input, "This GML cannot be read: {}", reason);
  }
  ~GmlGraph() { igraph_destroy(&native_); }
  GmlGraph(const GmlGraph&) = delete;
  GmlGraph& operator=(const GmlGraph&) = delete;

  const igraph_t* native() const { return &native_; }

  igraph_attribute_type_t type_of(igraph_attribute_elemtype_t owner, const char* key) const {
    igraph_attribute_type_t type = IGRAPH_ATTRIBUTE_UNSPECIFIED;
    if (igraph_cattribute_has_attr(&native_, owner, key))
      must(igraph_cattribute_table.gettype(&native_, &type, owner, key));
    return type;
  }

  // Nothing unless each vertex has one, and no two the same.
  std::optional<std::vector<std::string>> names_by(const char* key) const {
    const igraph_attribute_type_t type = type_of(IGRAPH_ATTRIBUTE_VERTEX, key);
    std::vector<std::string> names;
    std::unordered_set<std::string> known = {"", "nan"};  // What igraph gives where there is none.
    for (igraph_integer_t vertex = 0; vertex < igraph_vcount(&native_); ++vertex) {
      names.push_back(type == IGRAPH_ATTRIBUTE_STRING ? with_characters(igraph_cattribute_VAS(&native_, key, vertex))
                      : type == IGRAPH_ATTRIBUTE_NUMERIC
                          ? fmt::format("{}", igraph_cattribute_VAN(&native_, key, vertex))
                          : "");
      if (!known.insert(tables::composed(names.back())).second) return std::nullopt;
    }
    return names;
  }

 private:
  struct WithAttributes {
    igraph_attribute_table_t* before = igraph_set_attribute_table(&igraph_cattribute_table);
    ~WithAttributes() { igraph_set_attribute_table(before); }
  };

  // NetworkX writes ü as &#252;, which igraph leaves as it is.
  static std::string with_characters(std::string label) {
    constexpr size_t kLastCharacter = 0x10FFFF;
    for (size_t at = label.find("&#"); at != std::string::npos; at = label.find("&#", at + 1)) {
      const size_t end = label.find_first_not_of("0123456789", at + 2);
      if (end == std::string::npos || label[end] != ';') continue;
      const size_t code = graphs::count_in(label.substr(at + 2, end - at - 2)).value_or(0);
      if (code > 0 && code <= kLastCharacter)
        label.replace(at, end + 1 - at, tables::encoded(static_cast<char32_t>(code)));
    }
    return label;
  }

  WithAttributes with_attributes_;
  igraph_t native_{};
};

const char* weight_key_of(const GmlGraph& gml) {
  for (const char* key : {"weight", "value", "capacity", "length", "distance", "cost"}) {
    const igraph_attribute_type_t type = gml.type_of(IGRAPH_ATTRIBUTE_EDGE, key);
    if (type == IGRAPH_ATTRIBUTE_NUMERIC) return key;
    if (type == IGRAPH_ATTRIBUTE_STRING && std::string_view(key) == "weight")
      fail(Fault::bad_input, "In this GML, a weight is text. Write each as a number, without quotes.");
  }
  return nullptr;
}

}  // namespace

graphs::EdgeList read_gml(std::string_view text, std::optional<bool> directed) {
  const GmlGraph gml(without_byte_order_mark(text));
  graphs::EdgeList list(directed, igraph_is_directed(gml.native()));
  std::optional<std::vector<std::string>> names = gml.names_by("label");
  if (!names && gml.type_of(IGRAPH_ATTRIBUTE_VERTEX, "label") != IGRAPH_ATTRIBUTE_UNSPECIFIED)
    list.note("The vertices are named by their ids, since some labels are missing or repeated.");
  if (!names) names = gml.names_by("id");
  if (!names) fail(Fault::bad_input, "In this GML, a node has no id. Give each one.");
  for (const std::string& name : *names) list.graph.add_vertex(name);
  const char* key = weight_key_of(gml);
  if (key != nullptr && std::string_view(key) != "weight")
    list.note(fmt::format("The attribute '{}' was read as the weight.", key));
  for (igraph_integer_t edge = 0; edge < igraph_ecount(gml.native()); ++edge) {
    igraph_integer_t from = 0;
    igraph_integer_t to = 0;
    must(igraph_edge(gml.native(), edge, &from, &to));
    const double weight = key == nullptr ? 1 : igraph_cattribute_EAN(gml.native(), key, edge);
    if (std::isinf(weight)) fail(Fault::bad_input, "In this GML, edge {} has an infinite weight. Remove it.", edge + 1);
    if (std::isnan(weight)) list.note("An edge with no weight has weight 1.");
    list.add_edge(static_cast<Vertex>(from), static_cast<Vertex>(to), std::isnan(weight) ? 1 : weight);
  }
  return list;
}

Vertices component_numbers(const Graph& graph, bool strong) {
  Numbers membership;
  must(igraph_connected_components(Native(graph), membership, nullptr, nullptr, strong ? IGRAPH_STRONG : IGRAPH_WEAK));
  return listed(membership);
}

bool is_acyclic(const Graph& graph) {
  igraph_bool_t acyclic = false;
  must(igraph_is_acyclic(Native(graph), &acyclic));
  return acyclic;
}

std::vector<double> distances_from(const Graph& graph, Vertex start) {
  Table table;
  must(
      igraph_distances_dijkstra(Native(graph), table, igraph_vss_1(start), igraph_vss_all(), Reals(graph), IGRAPH_OUT));
  std::vector<double> distances(graph.size());
  igraph_matrix_copy_to(table, distances.data());
  return distances;
}

Vertices shortest_path(const Graph& graph, Vertex start, Vertex end) {
  Numbers path;
  must(igraph_get_shortest_path_dijkstra(Native(graph), path, nullptr, start, end, Reals(graph), IGRAPH_OUT));
  return listed(path);
}

double diameter(const Graph& graph) {
  double length = 0;
  must(igraph_diameter_dijkstra(Native(graph), Reals(graph), &length, nullptr, nullptr, nullptr, nullptr, true, false));
  return length;
}

Flow max_flow(const Graph& graph, Vertex source, Vertex sink) {
  double value = 0;
  Reals along;
  Numbers side;
  Numbers rest;
  must(igraph_maxflow(Native(graph), &value, along, nullptr, side, rest, source, sink, Reals(graph), nullptr));
  Flow flow{std::vector<double>(graph.edges().size()), listed(side)};
  for (size_t i = 0; i < flow.along.size(); ++i) {
    // igraph counts an undirected edge's flow from its lower vertex.
    const bool turned = !graph.directed() && graph.edges()[i].from > graph.edges()[i].to;
    flow.along[i] = (turned ? -1 : 1) * igraph_vector_get(along, static_cast<igraph_integer_t>(i));
  }
  return flow;
}

std::vector<std::uint32_t> spanning_forest(const Graph& graph) {
  Numbers edges;
  must(igraph_minimum_spanning_tree(Native(graph), edges, Reals(graph)));
  return listed(edges);
}

std::vector<Vertices> maximal_cliques(const Graph& graph) {
  std::vector<Vertices> cliques;
  const auto take = [](const igraph_vector_int_t* clique, void* all) {
    auto& taken = *static_cast<std::vector<Vertices>*>(all);
    taken.push_back(listed(clique));
    return taken.size() > kMostCliques ? IGRAPH_STOP : IGRAPH_SUCCESS;
  };
  must(igraph_maximal_cliques_callback(Native(graph, false), take, &cliques, 0, 0));
  if (cliques.size() > kMostCliques) fail(Fault::too_large, "The graph has over 100,000 maximal cliques.");
  return cliques;
}

double girth(const Graph& graph) {
  double length = 0;
  must(igraph_girth(Native(graph, false), &length, nullptr));
  return length;
}

std::optional<Vertices> isomorphism(const Graph& a, const Graph& b) {
  igraph_bool_t found = false;
  Numbers map;
  must(igraph_isomorphic_bliss(Native(a, false), Native(b, false), LoopMarks(a), LoopMarks(b), &found, map, nullptr,
                               IGRAPH_BLISS_FL, nullptr, nullptr));
  return found ? std::optional(listed(map)) : std::nullopt;
}

Group automorphisms(const Graph& graph) {
  Owned<igraph_vector_int_list_t, igraph_vector_int_list_destroy> generators(igraph_vector_int_list_init, 0);
  igraph_bliss_info_t info{};
  must(igraph_automorphism_group(Native(graph, false), LoopMarks(graph), generators, IGRAPH_BLISS_FL, &info));
  Group group{info.group_size, {}};
  igraph_free(info.group_size);
  for (igraph_integer_t i = 0; i < igraph_vector_int_list_size(generators); ++i) {
    group.generators.push_back(listed(igraph_vector_int_list_get_ptr(generators, i)));
  }
  return group;
}

long count_isomorphisms(const Graph& a, const Graph& b) {
  igraph_integer_t count = 0;
  must(igraph_count_isomorphisms_vf2(Native(a, false), Native(b, false), LoopMarks(a), LoopMarks(b), nullptr, nullptr,
                                     &count, nullptr, nullptr, nullptr));
  return count;
}

std::vector<std::array<double, 2>> layout(const Graph& graph) {
  must(igraph_rng_seed(igraph_rng_default(), 1));
  Table table;
  const auto size = static_cast<igraph_integer_t>(graph.size());
  must(igraph_layout_kamada_kawai(Native(graph, false), table, false, kLayoutMovesForEachVertex * size, 0,
                                  static_cast<double>(size), nullptr, nullptr, nullptr, nullptr, nullptr));
  std::vector<std::array<double, 2>> places(graph.size());
  for (igraph_integer_t v = 0; v < size; ++v)
    places[v] = {igraph_matrix_get(table, v, 0), igraph_matrix_get(table, v, 1)};
  return places;
}

}  // namespace reckon::igraph
