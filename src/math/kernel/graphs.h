// Statements about graphs. A graph is the term graph(edges, directed, vertices), whose weights are rational, and 1
// where they are left out. A vertex is known by its name as it prints, and a repeated edge has its last weight.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// They have the same vertices and the same weighted edges, in the same order.
inline Expr are_same_graph(const Expr& one, const Expr& other) { return predicate("same graph", {one, other}); }

// The rows are [vertex, distance from the start, or inf] for each vertex in turn.
// Certificate: a rank for each vertex, which rises along some shortest path to it.
inline Expr has_distances(const Expr& graph, const Expr& start, const Expr& rows) {
  return predicate("distances", {graph, start, rows});
}

// The route is [length, vertices] of a shortest path, or [inf, []] where there is no path.
// Certificate: a potential for each vertex.
inline Expr is_shortest_path(const Expr& graph, const Expr& start, const Expr& end, const Expr& route) {
  return predicate("shortest path", {graph, start, end, route});
}

// With the weights as capacities, a greatest flow has this value.
// Certificate: a flow as [from, to, amount] edges, and the vertices on the source's side of a cut.
inline Expr has_greatest_flow(const Expr& graph, const Expr& source, const Expr& sink, const Expr& value) {
  return predicate("greatest flow", {graph, source, sink, value});
}

// Directions aside, the pairs are edges that share no vertex, and no larger set of edges does.
// Certificate: a class for each vertex, such that each edge lies within a class or meets the class 0.
inline Expr is_greatest_matching(const Expr& graph, const Expr& pairs) {
  return predicate("greatest matching", {graph, pairs});
}

// Weights aside, they are isomorphic if `truth` is true, and they are not if it is false.
// Certificate: for true, the image of each vertex. False is proved only of graphs whose degrees differ.
inline Expr are_isomorphic(const Expr& one, const Expr& other, const Expr& truth) {
  return predicate("isomorphic", {one, other, truth});
}

}  // namespace reckon
