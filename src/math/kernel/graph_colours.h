// A statement about colourings. Its rule is among those of graphs.h, which says what a graph is.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// Directions aside, so many colours keep neighbours apart, and no fewer do.
// Certificate: the vertices of each colour, and the course of a search that fails with one colour less. That names the
// vertex to colour next at each step, by its place among those lists when they are joined.
inline Expr has_chromatic_number(const Expr& graph, const Expr& count) {
  return predicate("chromatic number", {graph, count});
}

}  // namespace reckon
