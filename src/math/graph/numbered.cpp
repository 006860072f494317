// DIMACS and Matrix Market, in which a line gives the counts and the vertices are numbered from 1.
//
// igraph has no reader for Matrix Market. Its reader for DIMACS knows no shortest-path problems, drops the weights of
// edges, and skips the line after a bare "c", each without a word.
#include <algorithm>
#include <cmath>

#include "base/failure.h"
#include "base/text.h"
#include "math/graph/formats.h"
#include "math/graph/words.h"

namespace reckon::graphs {
namespace {

// The words of each line in turn, and refusals that name it.
class NumberedLines {
 public:
  NumberedLines(std::string_view text, std::string_view format)
      : lines_(without_byte_order_mark(text)), format_(format) {}

  // Empty at the end.
  const Fields& next(bool skips_remarks = true) {
    while (const auto line = lines_.next()) {
      line_ = *line;
      words_ = words_of(line->text);
      if (!words_.empty() && !words_[0].starts_with("```") && !(skips_remarks && is_remark(words_[0]))) return words_;
    }
    words_.clear();
    return words_;
  }
  const Fields& words() const { return words_; }

  [[noreturn]] void refuse(std::string_view problem) const {
    fail(Fault::bad_input, "{}, line {} (\"{}\"): {}", format_, line_.number, excerpt(line_.text), problem);
  }

  size_t count(size_t index) const {
    const std::optional<size_t> number = index < words_.size() ? count_in(words_[index]) : std::nullopt;
    if (!number) refuse(fmt::format("Field {} must be a whole number.", index + 1));
    return *number;
  }

  Vertex vertex(size_t index, const Graph& graph) const {
    const size_t number = count(index);
    if (number < 1 || number > graph.size()) refuse(fmt::format("The vertices are 1 to {}.", graph.size()));
    return static_cast<Vertex>(number - 1);
  }

  double weight(size_t index) const {
    if (index + 1 != words_.size() || !is_weight(words_[index]))
      refuse(fmt::format("Field {}, the weight, must be a finite number and the last.", index + 1));
    return read_double(words_[index]);
  }

 private:
  tables::Lines lines_;
  std::string_view format_;
  Line line_ = {0, ""};
  Fields words_;
};

const Fields& next_in_dimacs(NumberedLines& lines) {
  while (!lines.next().empty() && lines.words()[0] == "c") continue;
  return lines.words();
}

EdgeList read_bare_dimacs(NumberedLines& lines, std::optional<bool> directed) {
  EdgeList list(directed, false);
  list.note(R"(Lines "e 1 2" were read as DIMACS edges. If e is a vertex, write "e -> 1 2".)");
  for (; !lines.words().empty(); next_in_dimacs(lines)) {
    const Vertex from = list.graph.add_vertex(std::to_string(lines.count(1)));
    const Vertex to = list.graph.add_vertex(std::to_string(lines.count(2)));
    list.add_edge(from, to, lines.words().size() > 3 ? lines.weight(3) : 1);
  }
  return list;
}

}  // namespace

EdgeList read_dimacs(std::string_view text, std::optional<bool> directed) {
  NumberedLines lines(text, "DIMACS");
  if (next_in_dimacs(lines).empty() || lines.words()[0] != "p") return read_bare_dimacs(lines, directed);
  const size_t size = lines.count(2);
  const size_t promised = lines.count(3);
  const std::string problem = lower_case(lines.words()[1]);
  if (!is_word_of(problem, "edge edges col sp max"))
    lines.refuse("Only the problems edge, col, sp and max are read. For another, use sage_exec.");
  const bool has_arcs = is_word_of(problem, "sp max");
  EdgeList list(directed, has_arcs);
  list.add_numbered_vertices(size);
  size_t listed = 0;
  while (!next_in_dimacs(lines).empty()) {
    if (lines.words()[0] == "n") continue;  // A source, a sink or a vertex's label.
    if (lines.words()[0] != (has_arcs ? "a" : "e"))
      lines.refuse(has_arcs ? "An arc is 'a from to weight'." : "An edge is 'e from to [weight]'.");
    const Vertex from = lines.vertex(1, list.graph);
    const Vertex to = lines.vertex(2, list.graph);
    const double weight = has_arcs || lines.words().size() > 3 ? lines.weight(3) : 1;
    ++listed;
    // Of parallel arcs, a path takes the shortest and a flow takes all.
    if (const Edge* earlier = has_arcs ? list.graph.edge(from, to) : nullptr) {
      const double joined = problem == "sp" ? std::min(earlier->weight, weight) : earlier->weight + weight;
      if (!std::isfinite(joined)) lines.refuse("The capacities are past the range of doubles. Rescale them.");
      list.graph.add_edge(from, to, joined);
    } else {
      list.add_edge(from, to, weight);
    }
  }
  // Some files count each edge once from each end, and some list it so.
  const bool is_whole = listed == promised || (!has_arcs && list.graph.edges().size() == promised);
  if (!is_whole && (has_arcs || 2 * listed != promised)) {
    fail(Fault::bad_input, "DIMACS: the line p promises {} edges, and there are {}. Give all of it, or mend that line.",
         promised, listed);
  }
  if (!is_whole)
    list.note("The line p promises twice as many edges as there are, as if it counted each from both ends.");
  return list;
}

EdgeList read_matrix_market(std::string_view text, std::optional<bool> directed) {
  NumberedLines lines(text, "Matrix Market");
  while (!lines.next(false).empty() && !is_matrix_market_banner(lines.words()[0])) continue;
  const Fields banner = words_of(lower_case(join(lines.words(), " ")));
  if (banner.size() != 5 || banner[1] != "matrix" || banner[2] != "coordinate" ||
      !is_word_of(banner[3], "pattern integer real") || !is_word_of(banner[4], "general symmetric")) {
    lines.refuse("A graph is a 'matrix coordinate' that is pattern, integer or real, and general or symmetric.");
  }
  const bool is_pattern = banner[3] == "pattern";
  if (lines.next().size() != 3) lines.refuse("The first line after the comments is 'rows columns entries'.");
  if (lines.count(0) != lines.count(1)) lines.refuse("A graph's matrix is square.");
  const size_t promised = lines.count(2);
  EdgeList list(directed, banner[4] == "general");
  list.add_numbered_vertices(lines.count(0));
  size_t listed = 0;
  for (; !lines.next().empty(); ++listed) {
    if (is_pattern && lines.words().size() != 2) lines.refuse("An entry of a pattern is 'row column'.");
    const double weight = is_pattern ? 1 : lines.weight(2);
    if (weight == 0) list.note("An entry that is listed as 0 is an edge of weight 0.");
    list.add_edge(lines.vertex(0, list.graph), lines.vertex(1, list.graph), weight);
  }
  if (listed != promised) {
    fail(Fault::bad_input,
         "Matrix Market: {} entries are promised, and there are {}. Give all of it, or mend the count.", promised,
         listed);
  }
  list.lost_a_weight |= !is_pattern && list.graph.directed() && list.graph.edges().size() < listed;
  return list;
}

}  // namespace reckon::graphs
