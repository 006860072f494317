// Second routes for structure.h. None of these answers has a short certificate, so each is found again in another way.
#include <algorithm>
#include "math/areas/graphs/structure.h"
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"
#include "math/graph/traversal.h"
#include "math/oracles/igraph.h"

namespace reckon {
namespace {

using graphs::Graph;
using graphs::Vertex;
using graphs::Vertices;

constexpr long kMostRecounted = 100'000;  // VF2 counts maps one at a time, and more take it over a second.
constexpr long kLookupsInAStep = 32;      // Of edges.

// Bron and Kerbosch's enumeration, with a pivot.
class CliqueSearch {
 public:
  explicit CliqueSearch(const Graph& graph) : graph_(graph) {}

  // Each clique is grown from its vertex of least degree, which keeps the sets small.
  std::set<Vertices> all() && {
    const auto rank = [this](Vertex vertex) { return std::pair(graph_.steps(vertex).size(), vertex); };
    for (Vertex first = 0; first < graph_.size(); ++first) {
      Vertices open;
      Vertices done;
      for (const graphs::Step& step : graph_.steps(first)) {
        if (step.to != first) (rank(first) < rank(step.to) ? open : done).push_back(step.to);
      }
      grow(first, open, done);
    }
    return std::move(found_);
  }

 private:
  Vertices neighbours(Vertex vertex, const Vertices& among) const {
    spend_steps(1 + std::ssize(among) / kLookupsInAStep);
    Vertices kept;
    std::ranges::copy_if(among, std::back_inserter(kept),
                         [&](Vertex other) { return other != vertex && graph_.edge(vertex, other) != nullptr; });
    return kept;
  }

  // The neighbours of a pivot: each clique that is left holds a vertex that is not among them.
  Vertices passed_over(const Vertices& open, const Vertices& done) const {
    Vertices most;
    for (const Vertices* pivots : {&done, &open}) {
      const size_t possible = open.size() - (pivots == &open ? 1 : 0);
      for (size_t i = 0; i < pivots->size() && most.size() < possible; ++i) {
        if (Vertices own = neighbours((*pivots)[i], open); own.size() > most.size()) most = std::move(own);
      }
    }
    return most;
  }

  // `open` and `done` are the common neighbours of the clique with `added`. The cliques through `done` are listed.
  void grow(Vertex added, Vertices open, Vertices done) {
    clique_.push_back(added);
    std::ranges::sort(open);
    if (open.empty() && done.empty()) {
      Vertices members = clique_;
      std::ranges::sort(members);
      found_.insert(std::move(members));
    }
    Vertices branches;
    std::ranges::set_difference(open, passed_over(open, done), std::back_inserter(branches));
    for (const Vertex next : branches) {
      grow(next, neighbours(next, open), neighbours(next, done));
      std::erase(open, next);
      done.push_back(next);
    }
    clique_.pop_back();
  }

  const Graph& graph_;
  Vertices clique_;
  std::set<Vertices> found_;
};

bool is_automorphism(const Graph& graph, const Vertices& map) {
  return map.size() == graph.size() && std::set(map.begin(), map.end()).size() == map.size() &&
         std::ranges::all_of(graph.edges(),
                             [&](const graphs::Edge& e) { return graph.edge(map[e.from], map[e.to]) != nullptr; });
}

Check recount(const Graph& one, const Graph& other, const Integer& count) {
  const auto counted = count > kMostRecounted
                           ? std::nullopt
                           : attempt(kBrief, [&] { return Expr(igraph::count_isomorphisms(one, other)); });
  if (!counted) return unchecked("a second algorithm would take too long");
  return exactly_if(*counted == count, "a second algorithm, VF2, agrees");
}

}  // namespace

Check test_cliques(const OnGraph& q, const Candidate& answer) {
  auto cliques = vertex_lists_in(q.graph(), answer.value);
  if (!cliques || !std::ranges::is_sorted(*cliques, std::greater(), &Vertices::size)) return refuted();
  for (Vertices& clique : *cliques) std::ranges::sort(clique);
  std::ranges::sort(*cliques);
  const Graph graph = q.graph().undirected();
  const auto all = within(kExhaustive, [&graph] { return std::optional(CliqueSearch(graph).all()); });
  if (!all) return unchecked("a second enumeration would take too long");
  return exactly_if(std::ranges::equal(*cliques, *all), "a second enumeration finds just these");
}

Check test_girth(const OnGraph& q, const Candidate& answer) {
  const auto length = graphs::shortest_cycle(q.graph().undirected());
  return exactly_if(answer.value == (length ? Expr(static_cast<long>(*length)) : infinity()),
                    "a second search from every vertex agrees");
}

// That they are isomorphic is for the kernel to prove, from the map.
Check test_not_isomorphic(const TwoGraphs& q, const Candidate& answer) {
  return answer.value == boolean(false) ? recount(q.graph(), read_graph(q.other).graph, 0) : refuted();
}

Check test_automorphisms(const OnGraph& q, const Candidate& answer) {
  const auto generators = vertex_lists_in(q.graph(), list(answer.witnesses));
  const auto is_symmetry = [&q](const Vertices& map) { return is_automorphism(q.graph(), map); };
  if (!answer.value.is_integer() || !generators || !std::ranges::all_of(*generators, is_symmetry)) return refuted();
  return recount(q.graph(), q.graph(), answer.value.integer());
}

// The product of (eigenvalue - t) is det(A - t*I), which elimination gives exactly.
Check test_graph_spectrum(const OnGraph& q, const Candidate& answer) {
  constexpr long kDigitsOfRounded = 10;  // What a product of a thousand decimals keeps.
  const Graph& graph = q.graph();
  if (!is_list_of(answer.value, graph.size()) || !std::ranges::all_of(answer.value.args(), is_scalar)) return refuted();
  const Expr t = rational(-1009, 2003);  // Any number will do that is unlikely to be special to the graph.
  const std::optional<Expr> exact = attempt(kThorough, [&] { return determinant(shifted(adjacency_matrix(q), t)); });
  if (!exact) return unchecked("the determinant would take too long");
  const auto routes = [&] {
    Ball product = 1;
    for (const Expr& eigenvalue : answer.value.args()) product = product * (enclose(eigenvalue) - enclose(t));
    return std::pair(product, enclose(*exact));
  };
  const Truth agrees = answer.value.has_decimals()
                           ? truth_of(is_close(routes().first, enclose(*exact), kDigitsOfRounded))
                           : agree(routes);
  if (agrees == Truth::unknown) return unchecked("the eigenvalues could not be evaluated");
  return tested_if(agrees == Truth::yes, "they give the determinant of the shifted adjacency matrix");
}

}  // namespace reckon
