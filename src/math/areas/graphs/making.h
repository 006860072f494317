// Graphs from lists and from text.
#pragma once

#include "math/areas/graphs/question.h"
#include "math/language/opaque_terms.h"

namespace reckon {

// A file's table looks like an unknown function, and must reach these two as it is.
struct ListedGraph : Question, KnowsUnknowns {
  using Question::Question;
  Expr edges = required("edges", takes::names);
  Expr directed = defaulted("directed", takes::any, "false");
  std::optional<Expr> vertices = optional("vertices", takes::names);

  Expr first_vertices() const { return vertices.value_or(list({})); }
  // With the edges as they are listed, or those of a text or of another graph.
  Expr as_given(std::vector<std::string>& notes) const;
};
Candidate by_listing(const ListedGraph& q);
Check test_listed_graph(const ListedGraph& q, const Candidate& answer);

struct EdgeListText : Question, KnowsUnknowns {
  using Question::Question;
  Expr given_text = required("text", takes::names);  // Unlike a word, it may be a file's table.
  std::string directed = defaulted("directed", takes::word, "true", {.choices = "true false"});

  std::string text() const;
};
Candidate by_reading_lines(const EdgeListText& q);
Check test_edge_list(const EdgeListText& q, const Candidate& answer);

struct Graph6Text : Question {
  using Question::Question;
  std::string text = required("text", takes::word);
};
Candidate by_decoding_graph6(const Graph6Text& q);
Check test_graph6(const Graph6Text& q, const Candidate& answer);

}  // namespace reckon
