// A picture of a graph, in Kamada and Kawai's layout.
#include <cmath>

#include "math/areas/pictures/figure.h"
#include "math/areas/pictures/pictures.h"
#include "math/graph/traversal.h"
#include "math/oracles/igraph.h"

namespace reckon {
namespace {

using graphs::Vertex;
using Place = std::array<double, 2>;
constexpr double kWidth = 1.5;         // Of the drawing, whose height is 1.
constexpr double kMostStretch = 1.2;   // In width. More would distort a ring.
constexpr double kLeastExtent = 1e-9;  // Of a layout that is a line or a point, which is divided by.
// Past these, the marks would cover one another.
constexpr Vertex kMostVertices = 500;
constexpr size_t kMostEdges = 5000;
constexpr Vertex kMostNamed = 80;
constexpr Vertex kMostInLargeType = 30;
constexpr size_t kMostWeighted = 60;
constexpr size_t kLongestNameInside = 3;  // Of its disc.

// Spread over the drawing, with its longer side across.
std::vector<Place> fitted(std::vector<Place> places) {
  std::array<std::pair<double, double>, 2> ranges;
  for (const size_t axis : {0, 1}) {
    const auto [low, high] = std::ranges::minmax(places, {}, [axis](const Place& place) { return place.at(axis); });
    ranges.at(axis) = {(low.at(axis) + high.at(axis)) / 2, std::max(high.at(axis) - low.at(axis), kLeastExtent)};
  }
  const size_t longer = ranges[0].second >= ranges[1].second ? 0 : 1;
  const auto& [x_middle, x_size] = ranges.at(longer);
  const auto& [y_middle, y_size] = ranges.at(1 - longer);
  const double scale = std::min(kWidth / x_size, 1 / y_size);
  for (Place& place : places) {
    place = {(place.at(longer) - x_middle) * std::min(kWidth / x_size, kMostStretch * scale),
             (place.at(1 - longer) - y_middle) * scale};
  }
  return places;
}

void draw_edge(Figure& figure, const graphs::Graph& graph, Place from, Place to, double radius,
               const std::string& label) {
  const double length = std::hypot(to[0] - from[0], to[1] - from[1]);
  Place middle = {from[0], from[1] + 3 * radius};
  if (length == 0) {
    figure.setting(
        fmt::format("set object circle at {},{} size {} back fillstyle empty border rgb '#777777' linewidth 1.5",
                    from[0], from[1] + 1.3 * radius, radius));
  } else {
    const auto along = [&](double distance) {
      return Place{std::lerp(from[0], to[0], distance / length), std::lerp(from[1], to[1], distance / length)};
    };
    const Place start = along(radius);
    const Place end = along(length - radius);
    figure.setting(fmt::format("set arrow from {},{} to {},{} back {} linecolor '#777777' linewidth 1.5", start[0],
                               start[1], end[0], end[1],
                               graph.directed() ? "head filled size first 0.03,18 fixed" : "nohead"));
    middle = along((graph.directed() ? 0.62 : 0.45) * length);  // So that opposite and crossing edges' labels part.
  }
  if (!label.empty()) figure.caption(label, middle[0], middle[1], "boxed textcolor '#D55E00' font ',11'");
}

}  // namespace

Candidate by_spring_layout(const GraphPlot& q) {
  const graphs::Graph& graph = q.graph();
  const std::vector<Rational>& weights = q.scaled().weights;
  if (graph.size() == 0) fail(Fault::bad_input, "The graph has no vertices to draw.");
  if (graph.size() > kMostVertices || graph.edges().size() > kMostEdges)
    fail(Fault::too_large, "A picture holds 500 vertices and 5,000 edges.");
  const std::vector<Place> places = fitted(igraph::layout(graph));
  const double radius = std::clamp(0.2 / std::sqrt(graph.size()), 0.008, 0.042);
  const bool named = graph.size() <= kMostNamed;
  const bool weighted =
      graph.edges().size() <= kMostWeighted && std::ranges::any_of(weights, [](const Rational& w) { return w != 1; });

  Figure figure;
  figure.label("", q.title.value_or(""));
  figure.setting("unset border; unset tics; unset grid; unset zeroaxis; set size ratio -1");
  figure.setting("set style textbox opaque noborder margins 0.6,0.6");
  figure.range("x", {-0.95, 0.95});
  figure.range("y", {-0.62, 0.66});
  for (size_t i = 0; i < graph.edges().size(); ++i) {
    const std::string label = weighted ? fmt::format("{:.5g}", weights[i].get_d()) : "";
    draw_edge(figure, graph, places[graph.edges()[i].from], places[graph.edges()[i].to], radius, label);
  }
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    const auto [x, y] = places[vertex];
    figure.setting(
        fmt::format("set object circle at {},{} size {} front fillcolor rgb '#D6EAF8' fillstyle solid border rgb "
                    "'#0072B2' linewidth 1.5",
                    x, y, radius));
    const bool inside = graph.name(vertex).size() <= kLongestNameInside;
    if (named)
      figure.caption(graph.name(vertex), x, inside ? y : y - radius - 0.03,
                     graph.size() > kMostInLargeType ? "font ',9'" : "");
  }
  figure.series({{0, 0}}, "", "lines");
  Candidate answer(Expr::text(fmt::format("{} graph of {} vertices and {} edges; components: {}.",
                                          graph.directed() ? "Directed" : "Undirected", graph.size(),
                                          graph.edges().size(), graphs::weak_components(graph).size())));
  answer.remarks.picture = figure.script();
  return answer;
}

}  // namespace reckon
