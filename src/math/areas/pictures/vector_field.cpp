// Arrows of one length show a field's direction, and their colours its size, so that no strong part hides a weak one.
// Zeros are sought by Newton's method from each dip of the size, and named by the Jacobian's trace and determinant.
#include <cmath>
#include "math/areas/pictures/grid.h"

namespace reckon {
namespace {

constexpr double kArrowsAlongLongerSide = 24;
constexpr double kShareOfArrow = 0.8;    // Of its cell.
constexpr double kAspectOfFrame = 1.4;   // Where the axes have different scales.
constexpr size_t kStrongestShare = 20;   // One arrow in so many may be near a pole.
constexpr double kMostAboveTheRest = 3;  // How much stronger such arrows may be before the colours stop at the rest.
constexpr int kSearchSteps = 60;
constexpr int kNewtonRounds = 60;  // Enough for the slow approach to a double zero.
// As shares of the rectangle's sides:
constexpr double kJacobianStep = 1e-7;
constexpr double kSettledStep = 1e-10;
constexpr double kSameZero = 1e-4;
constexpr double kNegligible = 1e-5;  // Of the Jacobian's size, which the step leaves uncertain.

Expr components_of(const FieldPlot& q) {
  const Expr field = is_scalar(q.field) ? list({1, q.field}) : q.field;
  if (!field.is_list() || field.size() != 2 || !is_scalar(field[0]) || !is_scalar(field[1]))
    fail(Fault::bad_input, "Give the field as [P, Q], or one formula for the slope dy/dx.");
  return list(formulas_to_draw(field, {q.x, q.y}));
}

struct PlaneField {
  Spot at(const Spot& spot) const { return {p(spot), q(spot)}; }

  // Its columns: the derivatives by x and by y.
  std::array<Spot, 2> jacobian(const Spot& spot) const {
    const auto slope = [&](double dx, double dy) {
      const Spot ahead = at({spot[0] + dx, spot[1] + dy});
      const Spot behind = at({spot[0] - dx, spot[1] - dy});
      return Spot{(ahead[0] - behind[0]) / (2 * (dx + dy)), (ahead[1] - behind[1]) / (2 * (dx + dy))};
    };
    return {slope(kJacobianStep * rectangle.width(), 0), slope(0, kJacobianStep * rectangle.height())};
  }

  double distance(const Spot& a, const Spot& b) const {
    return std::hypot((a[0] - b[0]) / rectangle.width(), (a[1] - b[1]) / rectangle.height());
  }

  const Rectangle& rectangle;
  PlaneFunction p;
  PlaneFunction q;
};

std::optional<Spot> zero_near(const PlaneField& field, Spot spot) {
  const auto size_at = [&field](const Spot& place) { return std::hypot(field.p(place), field.q(place)); };
  const double first_size = size_at(spot);
  for (int round = 0; round < kNewtonRounds; ++round) {
    const auto [by_x, by_y] = field.jacobian(spot);
    const Spot value = field.at(spot);
    const double determinant = by_x[0] * by_y[1] - by_y[0] * by_x[1];
    const Spot next = {spot[0] - (value[0] * by_y[1] - value[1] * by_y[0]) / determinant,
                       spot[1] - (value[1] * by_x[0] - value[0] * by_x[1]) / determinant};
    if (!std::isfinite(next[0] + next[1])) return std::nullopt;
    // Steps are short across a jump too, but there the field stays as large.
    if (field.distance(spot, next) < kSettledStep)
      return size_at(next) <= first_size / 2 ? std::optional(next) : std::nullopt;
    spot = next;
  }
  return std::nullopt;
}

std::vector<Spot> zeros_of_field(const PlaneField& field) {
  const Rectangle& rectangle = field.rectangle;
  const Grid sizes(
      rectangle, [&field](const Spot& spot) { return std::hypot(field.p(spot), field.q(spot)); }, kSearchSteps);
  const auto is_dip = [&sizes](int i, int j) {
    const auto is_lower = [&](int a, int b) {
      return sizes.at(std::clamp(a, 0, sizes.steps), std::clamp(b, 0, sizes.steps))[2] < sizes.at(i, j)[2];
    };
    return !is_lower(i - 1, j) && !is_lower(i + 1, j) && !is_lower(i, j - 1) && !is_lower(i, j + 1);
  };
  std::vector<Spot> zeros;
  for (int i = 0; i <= sizes.steps; ++i) {
    for (int j = 0; j <= sizes.steps; ++j) {
      const std::optional<Spot> zero =
          is_dip(i, j) ? zero_near(field, {sizes.at(i, j)[0], sizes.at(i, j)[1]}) : std::nullopt;
      if (!zero) continue;
      const auto is_it = [&](const Spot& other) { return field.distance(*zero, other) < kSameZero; };
      const Spot framed = {std::clamp((*zero)[0], rectangle.xs.first, rectangle.xs.second),
                           std::clamp((*zero)[1], rectangle.ys.first, rectangle.ys.second)};
      if (is_it(framed) && std::ranges::none_of(zeros, is_it)) zeros.push_back(*zero);
    }
  }
  return zeros;
}

// `unit` is the Jacobian of a field that changes by its usual size across the rectangle.
std::string zero_text(const PlaneField& field, const Spot& zero, double unit) {
  const auto [by_x, by_y] = field.jacobian(zero);
  const double trace = by_x[0] + by_y[1];
  const double determinant = by_x[0] * by_y[1] - by_y[0] * by_x[1];
  const double size = std::max({std::abs(by_x[0]), std::abs(by_y[1]), std::sqrt(std::abs(by_y[0] * by_x[1]))});
  const bool is_degenerate = !(size > kNegligible * unit && std::abs(determinant) > kNegligible * size * size);
  const bool spirals = trace * trace < 4 * determinant * (1 - kNegligible);
  const std::string kind = is_degenerate     ? ""
                           : determinant < 0 ? " saddle"
                           : std::abs(trace) < kNegligible * size
                               ? " centre or weak spiral"
                               : fmt::format("{} {}", spirals ? " spiral" : "", trace < 0 ? "sink" : "source");
  return fmt::format("({}, {}){}", rounded_text(zero[0], field.rectangle.width()),
                     rounded_text(zero[1], field.rectangle.height()), kind);
}

// Each is its tail, its step, and the field's size. A cell is square in the picture.
PlotRows arrows_of(const PlaneField& field, double aspect, bool& is_partial) {
  const Rectangle& rectangle = field.rectangle;
  const auto columns = std::lround(kArrowsAlongLongerSide * std::min(aspect, 1.0));
  const auto rows = std::lround(kArrowsAlongLongerSide / std::max(aspect, 1.0));
  const Spot cell = {rectangle.width() / columns, rectangle.height() / rows};
  PlotRows arrows;
  for (long k = 0; k < columns * rows; ++k) {
    const auto [column, row] = std::ldiv(k, rows);
    const Spot middle = {rectangle.xs.first + (column + 0.5) * cell[0], rectangle.ys.first + (row + 0.5) * cell[1]};
    const auto [u, v] = field.at(middle);
    is_partial = is_partial || std::isnan(u + v);
    if (std::isnan(u + v)) continue;
    const double cells = std::hypot(u / cell[0], v / cell[1]);
    const double scale = std::isnormal(cells) ? kShareOfArrow / cells : 0;
    arrows.push_back({middle[0] - scale * u / 2, middle[1] - scale * v / 2, scale * u, scale * v, std::hypot(u, v)});
  }
  return arrows;
}

}  // namespace

Candidate by_grid_of_arrows(const FieldPlot& q) {
  const Expr components = components_of(q);
  const Rectangle rectangle(q);
  const PlaneField field{rectangle, rectangle.function(components[0]), rectangle.function(components[1])};
  Figure figure = labelled(q, q.x.name(), q.y.name());
  figure.setting("set border 15; unset grid");
  bool is_partial = false;
  PlotRows arrows =
      arrows_of(field, rectangle.frame(figure) ? rectangle.width() / rectangle.height() : kAspectOfFrame, is_partial);
  if (arrows.empty()) return nothing_to_draw();
  const char* gaps = is_partial ? "; not real in places" : "";
  if (is_scalar(q.field)) {
    const std::string slope = fmt::format("d{}/d{} = {}", q.y.name(), q.x.name(), label_text(q.field));
    const auto slope_of = [](const std::vector<double>& arrow) { return arrow[3] / arrow[2]; };
    const auto [least, most] = std::ranges::minmax(arrows, {}, slope_of);
    for (std::vector<double>& arrow : arrows) arrow.pop_back();
    if (!q.title) figure.label("", slope);
    figure.series(arrows, "", "vectors nohead linewidth 1.6");
    return finished(figure,
                    {fmt::format("Slope field of {} {}.", slope, rectangle.text()),
                     fmt::format("Sampled slopes from {:.3g} to {:.3g}{}", slope_of(least), slope_of(most), gaps)});
  }
  std::ranges::sort(arrows, {}, [](const std::vector<double>& arrow) { return arrow.back(); });
  const double strongest = arrows.back().back();
  const double usual = arrows[arrows.size() - 1 - arrows.size() / kStrongestShare].back();
  const double top = usual > 0 && strongest > kMostAboveTheRest * usual ? usual : strongest;
  if (!q.title) figure.label("", label_text(q.field));
  // Viridis without its yellow, which does not show on white.
  figure.setting("set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962')");
  figure.setting(fmt::format("set label '{}magnitude' at graph 1.02, graph 1.035 left font ',10'",
                             top < strongest ? "capped " : ""));
  figure.range("cb", {0, top > 0 ? top : 1});
  figure.layer(arrows, "vectors head filled size screen 0.009,22 fixed linewidth 1.4 linecolor palette");
  std::vector<std::string> zeros;
  PlotRows marks;
  for (const Spot& zero : zeros_of_field(field)) {
    zeros.push_back(
        zero_text(field, zero, arrows[arrows.size() / 2].back() / std::max(rectangle.width(), rectangle.height())));
    marks.push_back({zero[0], zero[1]});
  }
  if (!marks.empty())
    figure.layer(marks, fmt::format("points pointtype 7 pointsize 1.2 linecolor '{}'", series_colour(1)));
  return finished(figure, {fmt::format("Vector field {} {}.", label_text(q.field), rectangle.text()),
                           fmt::format("Sampled magnitudes from {:.3g} to {:.3g}{}{}", arrows.front().back(), strongest,
                                       listed("zeros found at", zeros), gaps)});
}

Check test_field_plot(const FieldPlot& q, const Candidate& answer) {
  if (answer.has_value()) return drawn_from_samples();
  return test_nothing_to_draw({components_of(q)}, {{q.x, q.x_lower, q.x_upper}, {q.y, q.y_lower, q.y_upper}});
}

}  // namespace reckon
