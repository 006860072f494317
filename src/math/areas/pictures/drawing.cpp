#include "math/areas/pictures/drawing.h"

#include <cmath>
#include "base/text.h"
#include "math/areas/numerical/sampled_solution.h"
#include "math/arith/enclose.h"
#include "math/arith/exact_decimals.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kMostCurves = 20;       // More cannot be told apart.
constexpr size_t kMostListed = 8;        // Of each kind of feature, so that a description stays a line or two.
constexpr int kDigitsOfExtent = 4;       // What samples get right of a curve's extent.
constexpr int kDescribedDigits = 5;      // Finer than a picture shows.
constexpr double kMostExtraDigits = 10;  // With those, all that a double holds.
constexpr double kLikeZero = 1e-5;       // Of the range: below the last digit that is described.
constexpr double kMostLogAspect = 1.5;   // Past about 9 to 2, one scale would leave a sliver.
constexpr size_t kMostHalvings = 12;     // Of the ranges, in showing that nothing is real.
constexpr std::string_view kAdviceIfNotReal = "Try re(...), abs(...) or another range.";

bool is_nowhere_real(const Expr& coordinates, const Point& box, size_t halvings) {
  check_effort();
  const auto is_not_real = [&box](const Expr& e) {
    const Ball value = enclose(e, box);
    return value.finite() && !value.may_be_real();
  };
  if (std::ranges::any_of(coordinates.args(), is_not_real)) return true;
  return halvings < kMostHalvings && std::ranges::all_of(std::array{-1, 1}, [&](int side) {
           Point half = box;
           arb_ptr range = acb_real_ptr(half[halvings % half.size()].second);
           Ball shift;
           arb_get_rad_arb(acb_real_ptr(shift), range);
           mag_mul_2exp_si(arb_radref(range), arb_radref(range), -1);
           arb_add(range, range, (shift * side / 2).re(), precision());
           return is_nowhere_real(coordinates, half, halvings + 1);
         });
}

}  // namespace

PlotRange plot_range(const Expr& lower, const Expr& upper) {
  const PlotRange range = {to_double(lower), to_double(upper)};
  if (!(range.first < range.second) || !std::isfinite(range.second - range.first))
    fail(Fault::bad_input, "A range needs two finite numbers, the lower one first.");
  return range;
}

Exprs formulas_to_draw(const Expr& e, const Exprs& variables) {
  Exprs formulas = e.is_list() ? e.args() : Exprs{e};
  if (formulas.empty() || formulas.size() > kMostCurves)
    fail(formulas.empty() ? Fault::bad_input : Fault::too_large, "A picture holds 1 to {} curves.", kMostCurves);
  for (const Expr& symbol : symbols_of(e)) {
    if (std::ranges::count(variables, symbol) == 0)
      fail(Fault::bad_input, "{} has no value. Give it one with 'vars'.", symbol.name());
  }
  for (const Expr& f : formulas) {
    if (!is_numerical_solution(f) && any_part(f, is_numerical_solution))
      fail(Fault::bad_input,
           "ndsolve(...) is drawn only as it is. For a formula in it, add a function with its own equation.");
  }
  return formulas;
}

PlotRange extent(const Curve& curve, double Sample::*axis) {
  PlotRange bounds = {HUGE_VAL, -HUGE_VAL};
  for (const Sample& s : curve.samples) {
    if (!std::isnan(s.y)) bounds = {std::min(bounds.first, s.*axis), std::max(bounds.second, s.*axis)};
  }
  return bounds;
}

std::string rounded_text(double value, double scale) {
  // A value far from 0 needs more digits to be placed within its range.
  const double extra = scale > 0 ? std::clamp(std::log10(std::abs(value) / scale), 0.0, kMostExtraDigits) : 0;
  return fmt::format("{:.{}g}", std::abs(value) < kLikeZero * scale ? 0 : value,
                     kDescribedDigits + static_cast<int>(extra));
}

std::string span_text(PlotRange b) {
  return fmt::format("from {} to {}", rounded_text(b.first, b.second - b.first),
                     rounded_text(b.second, b.second - b.first));
}

std::string rough_span(PlotRange b) {
  const double unit = std::pow(10, std::floor(std::log10(b.second - b.first)) + 1 - kDigitsOfExtent);
  return span_text(unit > 0 ? PlotRange{std::round(b.first / unit) * unit, std::round(b.second / unit) * unit} : b);
}

std::string listed(std::string_view what, std::vector<std::string> items) {
  if (items.size() > kMostListed) {
    const size_t more = items.size() - kMostListed;
    items.resize(kMostListed);
    items.push_back(fmt::format("and at least {} more", more));
  }
  return items.empty() ? "" : fmt::format("; {} {}", what, join(items, ", "));
}

double round_step(double least) {
  const double unit = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * unit >= least * (1 - kLikeZero)) return multiple * unit;
  }
  return 10 * unit;
}

std::vector<double> round_values(PlotRange range, double most_steps) {
  const double step = round_step((range.second - range.first) / most_steps);
  const double first = std::ceil(range.first / step - kLikeZero);
  std::vector<double> values;
  for (int k = 0; k <= most_steps && first + k <= range.second / step + kLikeZero; ++k)
    values.push_back((first + k) * step);
  return values;
}

std::string label_text(const Expr& e) {
  return e.is(Kind::text) ? e.name()
                          : std::ranges::min(quote(e), quote(with_exact_decimals(e)), {}, &std::string::size);
}

std::vector<std::string> with_labels(std::vector<std::string> names, const std::optional<Expr>& labels) {
  const Exprs given = !labels ? Exprs() : labels->is_list() ? labels->args() : Exprs{*labels};
  if (given.size() > names.size())
    fail(Fault::bad_input, "There are {} labels, and only {} series to name.", given.size(), names.size());
  std::ranges::transform(given, names.begin(), label_text);
  return names;
}

bool keep_shapes(Figure& figure, PlotRange xs, PlotRange ys) {
  const bool are_alike = std::abs(std::log((xs.second - xs.first) / (ys.second - ys.first))) < kMostLogAspect;
  if (are_alike) figure.setting("set size ratio -1");
  return are_alike;
}

Candidate finished(const Figure& figure, const std::vector<std::string>& description, bool three_dimensional) {
  Candidate candidate(Expr::text(join(description, "\n")));
  candidate.remarks.picture = figure.script(three_dimensional);
  return candidate;
}

Candidate nothing_to_draw() {
  return Candidate::no_value(fmt::format("It has no real value on this range. {}", kAdviceIfNotReal));
}

Check test_nothing_to_draw(const Exprs& points, const std::vector<Axis>& axes) {
  Point box;
  for (const Axis& axis : axes)
    box.emplace_back(axis.variable, Ball::between(enclose(axis.lower), enclose(axis.upper)));
  if (!std::ranges::all_of(points, [&box](const Expr& point) { return is_nowhere_real(point, box, 0); }))
    fail(Fault::unable, "No sample on this range is a real number that can be drawn. {}", kAdviceIfNotReal);
  return tested("no enclosure on the range holds a real value");
}

}  // namespace reckon
