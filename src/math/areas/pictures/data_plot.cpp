// Pictures of one or several series of data, at numbers or at names.
#include <cmath>
#include <set>
#include "base/text.h"
#include "math/areas/pictures/chart.h"

namespace reckon {
namespace {

constexpr size_t kMostNames = 60;        // Slanted, they then touch.
constexpr size_t kMostNamesListed = 30;  // In the description.
constexpr size_t kLettersAlongAxis = 84;
constexpr double kShareOfBars = 0.8;  // Of the distance between two groups.
constexpr double kWidestWholeSteps = 12;

struct DataTable {
  Exprs xs;
  std::vector<std::string> names;  // Of the xs, if those only count them.
  Exprs series;
};

bool is_bare_name(const Expr& e) { return e.is(Kind::text) || e.is(Kind::symbol); }

Exprs counted_from_one(size_t size) {
  Exprs counts;
  for (size_t k = 1; k <= size; ++k) counts.emplace_back(static_cast<long>(k));
  return counts;
}

// Among other names, E is a name too.
std::vector<std::string> names_among(const Exprs& xs, const Expr& written) {
  std::vector<std::string> names;
  for (size_t i = 0; i < xs.size(); ++i) {
    const bool is_spelt =
        written.is_list() && written.size() == xs.size() && xs[i].is(Kind::constant) && written[i].is(Kind::symbol);
    names.push_back(is_spelt ? written[i].name() : label_text(xs[i]));
  }
  return names;
}

DataTable table_of(const DataPlot& q) {
  if (!q.xs.is_list() || q.xs.size() == 0 || (q.ys && (!q.ys->is_list() || q.ys->size() == 0)))
    fail(Fault::bad_input, "Give two lists of equal length, one list of values, or a list of [x, y] pairs.");
  const auto is_pair = [](const Expr& e) { return e.is_list() && e.size() == 2; };
  const auto column = [](const Expr& rows, size_t k) {
    return mapped(rows.args(), [k](const Expr& row) { return row[k]; });
  };
  const auto flat = [&column](const Expr& e) {
    return is_matrix(e) && e[0].size() == 1 && e.size() > 1 ? list(column(e, 0)) : e;
  };
  DataTable table;
  if (q.ys) {
    const Expr ys = flat(*q.ys);
    table = {q.xs.args(), {}, ys[0].is_list() ? formulas_to_draw(ys, symbols_of(ys)) : Exprs{ys}};
  } else if (std::ranges::all_of(q.xs.args(), is_pair)) {
    table = {column(q.xs, 0), {}, {list(column(q.xs, 1))}};
  } else {
    table = {counted_from_one(q.xs.size()), {}, {q.xs}};
  }
  if (std::ranges::any_of(table.xs, is_bare_name)) {
    table.names = names_among(table.xs, *q.argument("xs").written);
    table.xs = counted_from_one(table.names.size());
  }
  return table;
}

void name_ticks(Chart& chart, const std::vector<std::string>& names) {
  if (names.size() > kMostNames) fail(Fault::too_large, "An axis holds {} names.", kMostNames);
  if (chart.x.is_logarithmic()) fail(Fault::bad_input, "An axis of names cannot be logarithmic.");
  std::vector<Tick> ticks;
  size_t longest = 0;
  for (const std::string& name : names) {
    ticks.push_back({static_cast<double>(ticks.size() + 1), name});
    longest = std::max(longest, width_in_letters(name));
  }
  if ((longest + 1) * names.size() > kLettersAlongAxis) chart.figure.setting("set xtics rotate by 45 right font ',10'");
  chart.figure.setting("unset yzeroaxis");
  chart.figure.ticks("x", ticks);
}

// The series stand side by side, around each place.
void add_bar_series(Chart& chart, const Curve& points, size_t index, size_t count, const std::string& name) {
  std::set<double> places;
  for (const Sample& s : points.samples) places.insert(chart.x.places_of({s.x, s.x}).first);
  double spacing = places.size() > 1 ? HUGE_VAL : 1;
  for (auto next = std::next(places.begin()); next != places.end(); ++next)
    spacing = std::min(spacing, *next - *std::prev(next));
  const double width = kShareOfBars * spacing / count;
  std::vector<PlotRange> sides;
  std::vector<double> heights;
  for (const Sample& s : points.samples) {
    const double left = chart.x.place_of(s.x) + (index - count / 2.0) * width;
    sides.emplace_back(left, left + width);
    heights.push_back(chart.y.place_of(s.y));
  }
  if (const auto lost = std::ranges::count_if(heights, [](double h) { return std::isnan(h); }); lost > 0)
    chart.description.push_back(fmt::format("Bars that are not positive, and so not drawn: {}.", lost));
  chart.add_bars(sides, heights, name, Mark::bars);
}

std::string data_text(const Chart& chart, const Curve& points, const std::vector<std::string>& names, Mark mark) {
  const std::string count =
      fmt::format("{} {}", points.samples.size(), mark == Mark::bars && !names.empty() ? "bars" : "points");
  if (names.empty()) {
    return fmt::format("{}: x {}; y {}.", count, chart.x.span_of(extent(points, &Sample::x)),
                       chart.y.span_of(extent(points, &Sample::y)));
  }
  const auto named = [&names](const Sample& s) {
    return fmt::format("{} {:.7g}", excerpt(names[static_cast<size_t>(s.t)]), s.y);
  };
  const auto [lowest, highest] = std::ranges::minmax(points.samples, {}, &Sample::y);
  if (names.size() > kMostNamesListed)
    return fmt::format("{}: lowest {}; highest {}.", count, named(lowest), named(highest));
  std::vector<std::string> items(names.size());
  std::ranges::transform(points.samples, items.begin(), named);
  return fmt::format("{}: {}.", count, join(items, ", "));
}

}  // namespace

Candidate by_marking_points(const DataPlot& q) {
  DataTable table = table_of(q);
  const size_t count = table.series.size();
  const bool has_bars = q.style == "bars" || (!table.names.empty() && !q.argument("style").written);
  const Mark mark = has_bars ? Mark::bars : q.style == "lines" ? Mark::line : Mark::points;
  // One label for each bar of a lone series names the bars.
  const bool labels_name_bars = has_bars && count == 1 && table.names.empty() && q.labels && q.labels->is_list() &&
                                q.labels->size() == table.xs.size() && table.xs.size() > 1 && !q.curves;
  if (labels_name_bars) {
    table.names = with_labels(std::vector<std::string>(table.xs.size()), q.labels);
    table.xs = counted_from_one(table.names.size());
  }
  Chart chart(q, table.names.empty() ? "x" : "", table.names.empty() ? "y" : "");
  if (labels_name_bars) chart.labels.reset();
  for (size_t i = 0; i < count; ++i) {
    const Curve points = as_points(table.xs, table.series[i].args());
    const std::string name = count > 1 ? fmt::format("series {}", i + 1) : q.curves ? "data" : "";
    chart.description.push_back(fmt::format("{} of {}", i == 0 ? "Plot" : fmt::format("Series {}", i + 1),
                                            data_text(chart, points, table.names, mark)));
    if (has_bars) {
      add_bar_series(chart, points, i, count, name);
    } else {
      chart.add_data(points, name, mark);
    }
  }
  const PlotRange places = chart.view_of(&Sample::x);
  if (!table.names.empty()) {
    name_ticks(chart, table.names);
  } else if (has_bars && std::ranges::all_of(table.xs, &Expr::is_integer) &&
             places.second - places.first < kWidestWholeSteps) {
    chart.figure.setting("set xtics 1");
  }
  if (q.curves && !chart.is_blank()) {
    const PlotRange shown = chart.x.view(places);
    chart.add_overlay(*q.curves, {chart.x.value_at(shown.first), chart.x.value_at(shown.second)});
  }
  return chart.finish(places);
}

}  // namespace reckon
