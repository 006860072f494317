// What the questions about a graph share.
#pragma once

#include "math/language/graph_forms.h"
#include "math/language/op.h"

namespace reckon {

struct OnGraph : Question {
  using Question::Question;
  Expr term = required("graph", takes::graph);

  const ScaledGraph& scaled() const;
  const graphs::Graph& graph() const { return scaled().graph; }
  const graphs::Graph& lengths() const;  // Fails with bad_input if a weight is negative.

  Candidate ignoring_directions(Expr value) const;                // With a note if it had any.
  Check agreement(bool agrees, const std::string& method) const;  // Says so if the weights were rounded.

 private:
  mutable std::optional<ScaledGraph> scaled_;
};

struct FromVertex : OnGraph {
  using OnGraph::OnGraph;
  std::string start = required("start", takes::word);

  graphs::Vertex root() const { return graph().named(start); }
};

inline bool is_list_of(const Expr& e, size_t size) { return e.is_list() && e.size() == size; }
inline bool is_graph_term(const Expr& e) { return e.is_call("graph") && e.size() == 3; }

Expr vertex_lists(const graphs::Graph& graph, const std::vector<graphs::Vertices>& groups);
std::optional<std::vector<graphs::Vertices>> vertex_lists_in(const graphs::Graph& graph, const Expr& lists);
graphs::Graph without_edges(const graphs::Graph& graph);  // And undirected.

}  // namespace reckon
