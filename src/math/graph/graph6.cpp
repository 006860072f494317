// McKay's graph6: the number of vertices, then the upper triangle by columns, six bits to a character.
#include <algorithm>

#include "base/failure.h"
#include "base/text.h"
#include "math/graph/formats.h"

namespace reckon::graphs {
namespace {

constexpr int kOffset = 63;
constexpr Vertex kShortest = 62;  // The most vertices that one character counts.

template <typename Visit>
void each_pair(Vertex size, const Visit& visit) {
  size_t bit = 0;
  for (Vertex column = 1; column < size; ++column) {
    for (Vertex row = 0; row < column; ++row, ++bit) visit(row, column, bit / 6, 32 >> bit % 6);
  }
}

size_t characters_for(size_t size) { return (size * (size - 1) / 2 + 5) / 6; }

size_t length_of_size(std::string_view text) { return text.starts_with('~') ? 4 : 1; }

Vertex size_in(std::string_view text) {
  const size_t head = length_of_size(text);
  Vertex size = 0;
  for (size_t at = head / 4; at < std::min(head, text.size()); ++at) size = size * 64 + (text[at] - kOffset);
  return size;
}

bool is_six_bits(char c) { return c >= kOffset && c <= '~'; }

}  // namespace

bool is_graph6(std::string_view word) {
  return std::ranges::all_of(word, is_six_bits) && word.size() == length_of_size(word) + characters_for(size_in(word));
}

Graph read_graph6(std::string_view text) {
  text = trim(without_byte_order_mark(text));
  if (text.starts_with(">>graph6<<")) text.remove_prefix(10);
  for (size_t at = 0; at < text.size(); ++at) {
    if (is_six_bits(text[at])) continue;
    fail(Fault::bad_input, "Character {} is not graph6. Give one graph; sparse6 and digraph6 are not read.", at + 1);
  }
  const size_t head = length_of_size(text);
  const Vertex size = size_in(text);
  if (text.size() != head + characters_for(size)) {
    fail(Fault::bad_input, "graph6 for {} vertices has {} characters, and this has {}.", size,
         head + characters_for(size), text.size());
  }
  Graph graph(false);
  for (Vertex vertex = 0; vertex < size; ++vertex) graph.add_vertex(std::to_string(vertex));
  each_pair(size, [&](Vertex row, Vertex column, size_t at, int mask) {
    if (((text[head + at] - kOffset) & mask) != 0) graph.add_edge(row, column, 1);
  });
  return graph;
}

std::string write_graph6(const Graph& graph) {
  std::string head = graph.size() > kShortest ? "~" : "";
  for (int shift = head.empty() ? 0 : 12; shift >= 0; shift -= 6) {
    head += static_cast<char>(kOffset + (graph.size() >> shift & 63U));
  }
  std::string bits(characters_for(graph.size()), kOffset);
  each_pair(graph.size(), [&](Vertex row, Vertex column, size_t at, int mask) {
    if (graph.edge(row, column) != nullptr) bits[at] = static_cast<char>(bits[at] + mask);
  });
  return head + bits;
}

}  // namespace reckon::graphs
