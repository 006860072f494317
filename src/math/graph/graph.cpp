#include "math/graph/graph.h"

#include "base/failure.h"
#include "base/text.h"
#include "math/table/unicode.h"

namespace reckon::graphs {

void require_within_limit(size_t count) {
  constexpr size_t kMost = 2'000'000;  // With its expression, a graph of that size still fits in a worker.
  if (count > kMost) fail(Fault::too_large, "A graph has at most two million vertices, and as many edges.");
}

std::uint64_t Graph::key(Vertex from, Vertex to) const {
  if (!directed_ && to < from) std::swap(from, to);
  return std::uint64_t{from} << 32U | to;
}

Vertex Graph::add_vertex(const std::string& name) {
  const auto [entry, is_new] = vertices_.try_emplace(tables::composed(name), size());
  if (is_new) {
    require_within_limit(vertices_.size());
    names_.push_back(name);
    steps_.emplace_back();
  }
  return entry->second;
}

size_t Graph::add_edge(Vertex from, Vertex to, double weight) {
  const auto [entry, is_new] = edge_places_.try_emplace(key(from, to), edges_.size());
  if (is_new) {
    require_within_limit(edge_places_.size());
    edges_.push_back({from, to, weight});
    steps_[from].push_back({to, entry->second});
    if (!directed_ && from != to) steps_[to].push_back({from, entry->second});
  }
  reweigh(entry->second, weight);
  return entry->second;
}

const Vertex* Graph::find(const std::string& name) const {
  const auto found = vertices_.find(tables::composed(name));
  return found == vertices_.end() ? nullptr : &found->second;
}

Vertex Graph::named(const std::string& name) const {
  if (const Vertex* found = find(name)) return *found;
  fail(Fault::not_found, "The graph has no vertex \"{}\".{} Its vertices begin: {}.", excerpt(name),
       size() <= 1000 ? did_you_mean(name, names_) : "",
       excerpt(join({names_.begin(), names_.begin() + std::min<Vertex>(size(), 8)}, ", "), 200));
}

const Edge* Graph::edge(Vertex from, Vertex to) const {
  const auto found = edge_places_.find(key(from, to));
  return found == edge_places_.end() ? nullptr : &edges_[found->second];
}

Graph Graph::undirected() const {
  Graph plain(false);
  for (const std::string& name : names_) plain.add_vertex(name);
  for (const auto& [from, to, weight] : edges_) {
    const Edge* opposite = plain.edge(from, to);
    plain.add_edge(from, to, opposite == nullptr ? weight : std::min(weight, opposite->weight));
  }
  return plain;
}

}  // namespace reckon::graphs
