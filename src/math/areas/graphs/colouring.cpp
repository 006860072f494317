// Each colouring that is found is followed by a search for one with a colour less, until that fails. The search is
// Brelaz's: it goes on at the vertex whose neighbours have the most colours, and starts with a clique.
#include "math/areas/graphs/colouring.h"

#include <numeric>
#include "math/arith/attempt.h"
#include "math/kernel/graph_colours.h"
#include "math/term/print.h"

namespace reckon {
namespace {

using graphs::Vertex;
using graphs::Vertices;
using Neighbours = std::vector<Vertices>;  // Rising.
using Colours = std::vector<int>;          // From 0.

constexpr int kNoColour = -1;
constexpr size_t kCliqueStarts = 100;         // The vertices of highest degree, from each of which one is grown.
constexpr Vertex kMostVerticesInNote = 1000;  // A longer colouring would crowd out the reply.
constexpr long kNeighboursForEachStep = 24;   // Each is a count to change, and now and then a place in the queue.

Neighbours neighbours_in(const graphs::Graph& graph) {
  Neighbours all(graph.size());
  for (const graphs::Edge& edge : graph.edges()) {
    if (edge.from == edge.to)
      fail(Fault::bad_input, "{} has an edge to itself, so no colouring exists. Remove it.",
           quote(vertex_expr(graph, edge.from)));
    all[edge.from].push_back(edge.to);
    all[edge.to].push_back(edge.from);
  }
  for (Vertices& own : all) {
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
  }
  return all;
}

Vertices greedy_clique(const Neighbours& neighbours) {
  const auto degree = [&neighbours](Vertex v) { return neighbours[v].size(); };
  Vertices starts(neighbours.size());
  std::iota(starts.begin(), starts.end(), 0);
  std::ranges::stable_sort(starts, std::greater<>(), degree);
  starts.resize(std::min(starts.size(), kCliqueStarts));
  Vertices best;
  for (const Vertex start : starts) {
    check_effort();
    Vertices clique = {start};
    for (Vertices open = neighbours[start]; !open.empty();) {
      const Vertices& near = neighbours[clique.emplace_back(std::ranges::max(open, {}, degree))];
      std::erase_if(open, [&near](Vertex v) { return !std::ranges::binary_search(near, v); });
    }
    if (clique.size() > best.size()) best = clique;
  }
  return best;
}

class ColourSearch {
 public:
  // A vertex with fewer neighbours than colours can always be coloured last, so it is set aside.
  ColourSearch(const Neighbours& neighbours, int count)
      : colours(neighbours.size(), kNoColour), neighbours_(neighbours), count_(count), states_(neighbours.size()) {
    for (Vertex v = 0; v < neighbours.size(); ++v) {
      states_[v].degree = static_cast<int>(neighbours[v].size());
      if (states_[v].degree < count) aside_.push_back(v);
    }
    for (size_t k = 0; k < aside_.size(); ++k) {
      for (const Vertex other : neighbours[aside_[k]]) {
        if (states_[other].degree-- == count) aside_.push_back(other);
      }
    }
    for (Vertex v = 0; v < neighbours.size(); ++v) {
      if (states_[v].degree < count) continue;
      states_[v].seen.resize(count);
      waiting_.insert(priority(v));
    }
  }

  bool succeeds(Vertices clique) {
    std::erase_if(clique, [this](Vertex v) { return states_[v].seen.empty(); });
    std::vector<std::pair<Vertex, int>> path;  // Each with the number of colours in use before it.
    while (!waiting_.empty()) {
      const Vertex next = path.size() < clique.size() ? clique[path.size()] : std::get<Vertex>(*waiting_.begin());
      if (!path.empty() && states_[next].saturation == 0) {  // A component is done, and need never be undone.
        path.clear();
        course.clear();
        clique.clear();
      }
      course.push_back(next);
      path.emplace_back(next, path.empty() ? 0 : std::max(path.back().second, colours[path.back().first] + 1));
      waiting_.erase(priority(next));
      while (!takes_next_colour(path.back().first, path.back().second)) {
        waiting_.insert(priority(path.back().first));
        path.pop_back();
        if (path.empty()) return false;
      }
    }
    std::for_each(aside_.rbegin(), aside_.rend(), [this](Vertex v) { colours[v] = least_free_colour(v); });
    return true;
  }

  Colours colours;
  Vertices course;

 private:
  struct State {
    int degree = 0;
    int saturation = 0;     // The number of colours among its neighbours.
    std::vector<int> seen;  // How many of them have each colour. It is empty for a vertex that is set aside.
  };
  using Priority = std::tuple<int, int, Vertex>;

  Priority priority(Vertex v) const { return {-states_[v].saturation, -states_[v].degree, v}; }

  // The unused colours are alike, so only the first of them is tried.
  bool takes_next_colour(Vertex v, int in_use) {
    if (colours[v] != kNoColour) tell_neighbours(v, -1);
    const int end = std::min(count_, in_use + 1);
    int colour = colours[v] + 1;
    while (colour < end && states_[v].seen[colour] > 0) ++colour;
    colours[v] = colour < end ? colour : kNoColour;
    if (colour < end) tell_neighbours(v, 1);
    return colour < end;
  }

  void tell_neighbours(Vertex v, int change) {
    spend_steps(1 + std::ssize(neighbours_[v]) / kNeighboursForEachStep);
    for (const Vertex other : neighbours_[v]) {
      State& state = states_[other];
      if (state.seen.empty()) continue;
      const int before = std::exchange(state.seen[colours[v]], state.seen[colours[v]] + change);
      if (before > 0 && before + change > 0) continue;
      auto place = colours[other] == kNoColour ? waiting_.extract(priority(other)) : decltype(waiting_)::node_type();
      state.saturation += change;
      if (place.empty()) continue;
      place.value() = priority(other);
      waiting_.insert(std::move(place));
    }
  }

  int least_free_colour(Vertex v) const {
    std::vector<bool> is_taken(neighbours_[v].size() + 1);
    for (const Vertex other : neighbours_[v]) {
      if (colours[other] != kNoColour && colours[other] < std::ssize(is_taken)) is_taken[colours[other]] = true;
    }
    return static_cast<int>(std::find(is_taken.begin(), is_taken.end(), false) - is_taken.begin());
  }

  const Neighbours& neighbours_;
  int count_;
  std::vector<State> states_;
  Vertices aside_;
  std::set<Priority> waiting_;
};

std::vector<Vertices> classes_of(const Colours& colours) {
  std::vector<Vertices> classes;
  for (Vertex v = 0; v < colours.size(); ++v) {
    if (colours[v] >= std::ssize(classes)) classes.resize(colours[v] + 1);
    classes[colours[v]].push_back(v);
  }
  std::erase_if(classes, [](const Vertices& members) { return members.empty(); });
  std::ranges::sort(classes);
  return classes;
}

}  // namespace

Candidate by_exhausting_colourings(const OnGraph& q) {
  const Neighbours neighbours = neighbours_in(q.graph());
  const Vertices clique = greedy_clique(neighbours);
  ColourSearch greedy(neighbours, static_cast<int>(neighbours.size()));
  greedy.succeeds({});
  std::vector<Vertices> classes = classes_of(greedy.colours);
  const std::optional<Vertices> course = within(kExhaustive, [&]() -> std::optional<Vertices> {
    while (classes.size() > clique.size()) {
      ColourSearch search(neighbours, static_cast<int>(classes.size()) - 1);
      if (!search.succeeds(clique)) return std::move(search.course);
      classes = classes_of(search.colours);
    }
    return clique;
  });
  if (!course) {
    fail(Fault::unable, "It is from {} to {}, and the search was too long to tell which. Try a part of the graph.",
         clique.size(), classes.size());
  }
  Exprs places(neighbours.size());
  long count = 0;
  for (const Vertices& members : classes) {
    for (const Vertex v : members) places[v] = count++;
  }
  Exprs steps;
  for (const Vertex v : *course) steps.push_back(places[v]);
  Candidate answer = q.ignoring_directions(std::ssize(classes));
  answer.proof.certificate = {vertex_lists(q.graph(), classes), list(std::move(steps))};
  if (q.graph().size() <= kMostVerticesInNote)
    answer.remarks.note(fmt::format("The vertices of each colour: {}.", to_text(answer.proof.certificate[0])));
  return answer;
}

}  // namespace reckon
