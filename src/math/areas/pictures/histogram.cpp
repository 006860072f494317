// A bin holds its lower edge, and the last one its upper edge too, as in NumPy. Values are compared with the edges
// exactly, so 0.3 is never counted below an edge at 0.3.
#include <cmath>
#include <numeric>
#include "base/text.h"
#include "math/areas/pictures/chart.h"
#include "math/arith/enclose.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kMostBins = 500;  // Each is then under two pixels wide.
constexpr size_t kMostCountsListed = 60;
constexpr double kMostChosenBins = 50;
constexpr long kWidestInUnitBins = 30;  // Whole numbers that span no more get a bin each.

using Rationals = std::vector<Rational>;

Rationals exact_values(const Exprs& items, std::string_view what) {
  Rationals values;
  for (const Expr& item : items) {
    const bool has_digits = item.is_number() || item.is(Kind::decimal);
    const double value = has_digits ? item.value().get_d() : is_scalar(item) ? to_double(item) : NAN;
    if (!std::isfinite(value))
      fail(Fault::bad_input, "Item {} of the {}, {}, is not a real number.", values.size() + 1, what, quote(item));
    values.push_back(has_digits ? item.value() : Rational(value));
  }
  return values;
}

Rationals even_edges(const Rational& first, const Rational& width, long bins) {
  Rationals edges;
  for (long k = 0; k <= bins; ++k) edges.emplace_back(first + k * width);
  return edges;
}

// NumPy's "auto" is the finer of Sturges's rule and Freedman and Diaconis's.
double suggested_bins(const Rationals& sorted, const AxisScale& axis) {
  const auto place = [&](size_t k) { return axis.place_of(sorted[k].get_d()); };
  const size_t size = sorted.size();
  const double sturges = std::log2(size) + 1;
  const double quartiles = place(3 * (size - 1) / 4) - place((size - 1) / 4);
  const double freedman = quartiles > 0 ? (place(size - 1) - place(0)) * std::cbrt(size) / (2 * quartiles) : 0;
  return std::min(std::max(sturges, freedman), kMostChosenBins);
}

Rationals round_edges(const Rationals& sorted, double bins) {
  const Rational span = sorted.back() - sorted.front();
  const auto is_whole = [](const Rational& value) { return value.get_den() == 1; };
  if (span <= kWidestInUnitBins && std::ranges::all_of(sorted, is_whole))
    return even_edges(sorted.front() - Rational(1, 2), 1, floor_of(span).get_si() + 1);
  // The step is rounded up, so it starts from a finer one.
  const double step = round_step(span.get_d() / bins / std::sqrt(2));
  const auto exponent = static_cast<long>(std::floor(std::log10(step))) - 1;
  const Rational width = std::lround(step / std::pow(10, exponent)) * pow(10, exponent).value();
  const Rational first = floor_of(sorted.front() / width) * width;
  return even_edges(first, width, -floor_of((first - sorted.back()) / width).get_si());
}

Rationals edges_of(const HistogramPlot& q, const Rationals& sorted, const AxisScale& axis) {
  if (q.bins && q.bins->is_list()) {
    Rationals edges = exact_values(q.bins->args(), "edges");
    if (edges.size() < 2 || std::ranges::adjacent_find(edges, std::greater_equal<>()) != edges.end())
      fail(Fault::bad_input, "The edges of the bins must rise, and be at least two.");
    in_range(std::ssize(edges) - 1, 1, kMostBins);
    return edges;
  }
  if (q.bins && !q.bins->is_integer()) fail(Fault::bad_input, "'bins' is a whole number, or a list of edges.");
  const auto [low, high] = axis.places_of({sorted.front().get_d(), sorted.back().get_d()});
  const long bins = q.bins ? in_range(q.bins->integer(), 1, kMostBins) : std::lround(suggested_bins(sorted, axis));
  if (!std::isnormal(high - low)) {
    const long count = q.bins ? bins : 1;
    const Rational width = axis.is_logarithmic() ? sorted.front() : Rational(1);
    return even_edges(sorted.front() - width / 2, width / count, count);
  }
  if (!q.bins && !axis.is_logarithmic()) return round_edges(sorted, suggested_bins(sorted, axis));
  Rationals edges = even_edges(sorted.front(), (sorted.back() - sorted.front()) / bins, bins);
  for (long k = 1; k < bins && axis.is_logarithmic(); ++k) edges[k] = axis.value_at(low + (high - low) * k / bins);
  return edges;
}

std::vector<long> counts_in(const Rationals& edges, const Rationals& sorted) {
  std::vector<long> counts;
  for (size_t k = 1; k < edges.size(); ++k) {
    const auto end =
        k + 1 < edges.size() ? std::ranges::lower_bound(sorted, edges[k]) : std::ranges::upper_bound(sorted, edges[k]);
    counts.push_back(end - std::ranges::lower_bound(sorted, edges[k - 1]));
  }
  return counts;
}

std::vector<std::string> histogram_text(const Rationals& edges, const std::vector<long>& counts, long outside) {
  const Rational width = edges[1] - edges[0];
  const bool is_even = edges == even_edges(edges[0], width, std::ssize(counts));
  const auto text = [&](const Rational& edge) { return rounded_text(edge.get_d(), is_even ? width.get_d() : 0); };
  const size_t tallest = std::ranges::max_element(counts) - counts.begin();
  std::vector<std::string> lines = {
      fmt::format("Histogram of {} values in {} bin{}{} from {} to {}.",
                  std::accumulate(counts.begin(), counts.end(), 0L), counts.size(), counts.size() > 1 ? "s" : "",
                  is_even ? " of width " + rounded_text(width.get_d()) : "", text(edges.front()), text(edges.back()))};
  if (counts.size() <= kMostCountsListed) {
    std::vector<std::string> items(edges.size());
    std::ranges::transform(edges, items.begin(), text);
    if (!is_even) lines.push_back(fmt::format("Edges: {}.", join(items, ", ")));
    items.pop_back();
    std::ranges::transform(counts, items.begin(), [](long count) { return std::to_string(count); });
    lines.push_back(fmt::format("Counts: {}.", join(items, ", ")));
  }
  lines.push_back(fmt::format("The greatest count is {}, from {} to {}.", counts[tallest], text(edges[tallest]),
                              text(edges[tallest + 1])));
  if (outside > 0) lines.push_back(fmt::format("Values outside the bins: {}.", outside));
  return lines;
}

}  // namespace

Candidate by_counting_bins(const HistogramPlot& q) {
  constexpr double kMostWholeTicks = 8;  // Above that, gnuplot's own ticks are whole.
  Rationals sorted = exact_values(q.data, "data");
  if (sorted.empty()) fail(Fault::bad_input, "The data is empty.");
  std::sort(sorted.begin(), sorted.end());
  const bool is_density = q.density == "true";
  Chart chart(q, "value", is_density ? "density" : "count");
  const Rationals edges = edges_of(q, sorted, chart.x);
  const std::vector<long> counts = counts_in(edges, sorted);
  const long inside = std::accumulate(counts.begin(), counts.end(), 0L);
  if (inside == 0) fail(Fault::bad_input, "No value lies between the edges of the bins.");
  chart.description = histogram_text(edges, counts, std::ssize(sorted) - inside);
  if (is_density) chart.description.emplace_back("The heights are densities: the bars' areas add up to 1.");
  std::vector<PlotRange> sides;
  std::vector<double> heights;
  for (size_t k = 0; k < counts.size(); ++k) {
    sides.push_back(chart.x.places_of({edges[k].get_d(), edges[k + 1].get_d()}));
    heights.push_back(
        chart.y.place_of(counts[k] / (is_density ? Rational(inside * (edges[k + 1] - edges[k])).get_d() : 1)));
  }
  chart.add_bars(sides, heights, q.curves ? "data" : "", Mark::adjoining_bars);
  if (!is_density && !q.curves && !q.ylim && std::ranges::max(counts) < kMostWholeTicks)
    chart.figure.setting("set ytics 1");
  const PlotRange places = chart.view_of(&Sample::x);
  const PlotRange shown = chart.x.view(places);
  if (q.curves) chart.add_overlay(*q.curves, {chart.x.value_at(shown.first), chart.x.value_at(shown.second)});
  return chart.finish(places);
}

}  // namespace reckon
