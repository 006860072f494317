// Rules for the statements of graphs.h. An optimum is proved by duality: the answer attains a bound that the
// certificate shows to hold for every rival.
#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <set>
#include "math/arith/attempt.h"
#include "math/kernel/rule.h"
#include "math/term/print.h"

namespace reckon {
namespace on_graphs {
namespace {

void require(bool holds) {
  if (!holds) fail(Fault::unable, "The certificate does not show this.");
}

const Exprs& items(const Expr& e, std::optional<size_t> count = {}) {
  require(e.is_list() && e.size() == count.value_or(e.size()));
  return e.args();
}

const Rational& number(const Expr& e) {
  require(e.is_number());
  return e.value();
}

std::string name_of(const Expr& vertex) { return vertex.is(Kind::text) ? vertex.name() : to_text(vertex); }

// An undirected edge is two opposite arcs.
struct Network {
  using Ends = std::pair<size_t, size_t>;
  struct Arc {
    size_t place;
    Rational weight;
    bool operator==(const Arc&) const = default;
  };
  bool directed;
  boost::unordered_flat_map<std::string, size_t> places;
  boost::unordered_flat_map<Ends, Arc> arcs;

  explicit Network(const Expr& graph) : directed(graph.size() == 3 && graph[1].is_constant("true")) {
    require(graph.is_call("graph") && graph.size() == 3 && graph[1] == boolean(directed));
    const auto enter = [this](const Expr& vertex) { return places.try_emplace(name_of(vertex), size()).first->second; };
    std::ranges::for_each(items(graph[2]), enter);
    arcs.reserve(items(graph[0]).size() * (directed ? 1 : 2));
    for (const Expr& edge : items(graph[0])) {
      require(items(edge).size() == 2 || edge.size() == 3);
      const size_t from = enter(edge[0]);
      const size_t to = enter(edge[1]);
      for (const Ends& ends : {Ends(from, to), directed ? Ends(from, to) : Ends(to, from)})
        arcs.try_emplace(ends, Arc{arcs.size(), 1}).first->second.weight = edge.size() == 3 ? number(edge[2]) : 1;
    }
  }
  bool operator==(const Network&) const = default;

  size_t size() const { return places.size(); }
  size_t at(const Expr& vertex) const {
    const auto found = places.find(name_of(vertex));
    require(found != places.end());
    return found->second;
  }
  std::vector<size_t> distinct(const Exprs& vertices) const {
    std::vector<size_t> found;
    for (const Expr& vertex : vertices) found.push_back(at(vertex));
    require(std::set(found.begin(), found.end()).size() == found.size());
    return found;
  }
  const Rational& weight(const Ends& ends) const {
    require(arcs.contains(ends));
    return arcs.at(ends).weight;
  }
};

bool same_graph(const Expr& claim, const Exprs& /*certificate*/) { return Network(claim[0]) == Network(claim[1]); }

// If no arc rises by more than its weight, then no path from the start is shorter than the potential of its end.
void require_potentials(const Network& graph, size_t start, const Exprs& potentials) {
  require(potentials.size() == graph.size() && potentials[start] == 0);
  for (const auto& [ends, arc] : graph.arcs) {
    const Expr& here = potentials[ends.first];
    require(here == infinity() || number(potentials[ends.second]) <= number(here) + arc.weight);
  }
}

// Arcs that rise by just their weight lead back through falling ranks, which can end only at the start.
bool distances(const Expr& claim, const Exprs& ranks) {
  const Network graph(claim[0]);
  Exprs far;
  for (const Expr& row : items(claim[2], ranks.size())) {
    require(graph.at(items(row, 2)[0]) == far.size());
    far.push_back(row[1]);
  }
  require_potentials(graph, graph.at(claim[1]), far);
  std::vector<bool> reached(graph.size());
  reached[graph.at(claim[1])] = true;
  for (const auto& [ends, arc] : graph.arcs) {
    const auto [from, to] = ends;
    if (far[from] == infinity() || number(ranks[from]) >= number(ranks[to])) continue;
    if (number(far[from]) + arc.weight == number(far[to])) reached[to] = true;
  }
  return std::ranges::equal(reached, far, [](bool is_reached, const Expr& d) { return is_reached || d == infinity(); });
}

bool shortest_path(const Expr& claim, const Exprs& potentials) {
  const Network graph(claim[0]);
  const Expr& length = items(claim[3], 2)[0];
  const std::vector<size_t> path = graph.distinct(items(claim[3][1]));
  require_potentials(graph, graph.at(claim[1]), potentials);
  require(potentials[graph.at(claim[2])] == length);
  if (path.empty()) return length == infinity();
  Rational walked = 0;
  for (size_t i = 1; i < path.size(); ++i) walked += graph.weight({path[i - 1], path[i]});
  return path.front() == graph.at(claim[1]) && path.back() == graph.at(claim[2]) && walked == number(length);
}

// No flow is greater than the capacity of a cut.
bool greatest_flow(const Expr& claim, const Exprs& certificate) {
  const Network graph(claim[0]);
  require(certificate.size() == 2);
  const Network flow(Expr::node(Kind::call, {certificate[0], boolean(true), claim[0][2]}, "graph"));
  require(flow.places == graph.places);
  std::vector<Rational> gain(graph.size());
  gain[graph.at(claim[1])] += number(claim[3]);
  gain[graph.at(claim[2])] -= number(claim[3]);
  for (const auto& [ends, arc] : flow.arcs) {
    require(arc.weight >= 0 && arc.weight <= graph.weight(ends));
    gain[ends.first] -= arc.weight;
    gain[ends.second] += arc.weight;
  }
  std::vector<bool> near(graph.size());
  for (const Expr& vertex : items(certificate[1])) near[graph.at(vertex)] = true;
  Rational capacity = 0;
  for (const auto& [ends, arc] : graph.arcs) {
    require(arc.weight >= 0);
    if (near[ends.first] && !near[ends.second]) capacity += arc.weight;
  }
  return near[graph.at(claim[1])] && !near[graph.at(claim[2])] && capacity == number(claim[3]) &&
         std::ranges::all_of(gain, [](const Rational& net) { return net == 0; });
}

// A matching has at most one edge for each vertex of the class 0, and one for each two of another class (Berge).
bool greatest_matching(const Expr& claim, const Exprs& classes) {
  const Network graph(claim[0]);
  require(classes.size() == graph.size());
  Exprs matched;
  for (const Expr& pair : items(claim[1])) {
    const std::vector<size_t> ends = graph.distinct(items(pair, 2));
    require(graph.arcs.contains({ends[0], ends[1]}) || graph.arcs.contains({ends[1], ends[0]}));
    matched.insert(matched.end(), {pair[0], pair[1]});
  }
  for (const auto& [ends, arc] : graph.arcs)
    require(classes[ends.first] == 0 || classes[ends.second] == 0 || classes[ends.first] == classes[ends.second]);
  std::map<Expr, size_t> sizes;
  size_t bound = 0;
  for (const Expr& own : classes) bound += own == 0 || ++sizes[own] % 2 == 0 ? 1 : 0;
  return graph.distinct(matched).size() == 2 * bound;
}

std::vector<size_t> sorted_degrees(const Network& graph) {
  std::vector<size_t> degrees(graph.size());
  for (const auto& [ends, arc] : graph.arcs) ++degrees[ends.first];
  std::ranges::sort(degrees);
  return degrees;
}

bool isomorphic(const Expr& claim, const Exprs& images) {
  const Network one(claim[0]);
  const Network other(claim[1]);
  if (sorted_degrees(one) != sorted_degrees(other)) return claim[2] == boolean(false);
  const std::vector<size_t> map = other.distinct(images);
  require(claim[2] == boolean(true) && one.directed == other.directed && map.size() == one.size());
  for (const auto& [ends, arc] : one.arcs) require(other.arcs.contains({map[ends.first], map[ends.second]}));
  return true;  // Equal degrees mean as many arcs, so the map is onto them.
}

// Tries each colour at each vertex of the course in turn, and goes back where there is none, until nothing is left to
// try. Colours that are not yet in use are alike, so one stands for them all.
bool exhausts_colourings(const std::vector<std::vector<size_t>>& neighbours, const Exprs& course, size_t count) {
  std::vector<size_t> colours(neighbours.size());  // From 1, and 0 for none.
  std::vector<std::pair<size_t, size_t>> path;     // Each with the number of colours in use before it.
  const auto takes_next_colour = [&](size_t vertex, size_t in_use) {
    size_t& colour = colours[vertex];
    const auto clashes = [&](size_t other) { return colours[other] == colour; };
    while (++colour <= std::min(count, in_use + 1)) {
      if (std::ranges::none_of(neighbours[vertex], clashes)) return true;
    }
    colour = 0;
    return false;
  };
  for (const Expr& step : course) {
    check_effort();
    const auto vertex = static_cast<size_t>(step.small_integer().value_or(-1));
    require(vertex < colours.size() && colours[vertex] == 0);
    path.emplace_back(vertex, path.empty() ? 0 : std::max(path.back().second, colours[path.back().first]));
    while (!path.empty() && !takes_next_colour(path.back().first, path.back().second)) path.pop_back();
    if (path.empty()) return true;
  }
  return false;
}

bool chromatic_number(const Expr& claim, const Exprs& certificate) {
  const Network graph(claim[0]);
  require(certificate.size() == 2 && claim[1] == std::ssize(items(certificate[0])));
  Exprs joined;
  std::vector<size_t> colours;
  for (size_t colour = 0; colour < certificate[0].size(); ++colour) {
    std::ranges::copy(items(certificate[0][colour]), std::back_inserter(joined));
    colours.resize(joined.size(), colour);
  }
  require(joined.size() == graph.size());
  std::vector<size_t> places(graph.size());
  size_t count = 0;
  for (const size_t vertex : graph.distinct(joined)) places[vertex] = count++;
  std::vector<std::vector<size_t>> neighbours(graph.size());
  for (const auto& arc : graph.arcs) {
    const size_t from = places[arc.first.first];
    const size_t to = places[arc.first.second];
    require(colours[from] != colours[to]);
    neighbours[from].push_back(to);
    if (graph.directed) neighbours[to].push_back(from);
  }
  return claim[1] == 0 || exhausts_colourings(neighbours, items(certificate[1]), certificate[0].size() - 1);
}

template <bool (*Holds)(const Expr&, const Exprs&), size_t Arity>
Reduction rule(const Goal& goal, const Exprs& certificate) {
  return closed_if(goal.statement.size() == Arity &&
                   unless_refused([&] { return Holds(goal.statement, certificate); }));
}

}  // namespace
}  // namespace on_graphs

std::vector<Rule> graph_rules() {
  using on_graphs::rule;
  return {{"?same graph", rule<on_graphs::same_graph, 2>},
          {"?distances", rule<on_graphs::distances, 3>},
          {"?shortest path", rule<on_graphs::shortest_path, 4>},
          {"?greatest flow", rule<on_graphs::greatest_flow, 4>},
          {"?greatest matching", rule<on_graphs::greatest_matching, 2>},
          {"?chromatic number", rule<on_graphs::chromatic_number, 2>},
          {"?isomorphic", rule<on_graphs::isomorphic, 3>}};
}

}  // namespace reckon
