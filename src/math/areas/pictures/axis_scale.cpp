#include "math/areas/pictures/axis_scale.h"

#include <cmath>

namespace reckon {
namespace {

constexpr double kMostTickSteps = 12;
// In decades:
constexpr double kWidestEvenlyTicked = 0.8;  // It may hold fewer than two of 1, 2 and 5 times a power of ten.
constexpr double kWidestFinelyTicked = 2;
constexpr double kFurthestWrittenOut = 4.5;  // 10000 and 0.0001 read well, and longer ones do not.
constexpr double kRoundingOfPlace = 1e-9;

std::string power_text(double exponent) {
  constexpr std::array<std::string_view, 10> kRaised = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = exponent < 0 ? "10⁻" : "10";
  for (const char digit : fmt::format("{:.0f}", std::abs(exponent))) text += kRaised.at(digit - '0');
  return text;
}

std::vector<Tick> logarithmic_ticks(PlotRange places) {
  const auto [low, high] = places;
  std::vector<Tick> ticks;
  if (high - low > kMostTickSteps) {
    for (const double exponent : round_values(places, kMostTickSteps))
      ticks.push_back({exponent, power_text(exponent)});
    return ticks;
  }
  const bool is_written_out = std::max(-low, high) < kFurthestWrittenOut;
  const double first = std::floor(low);
  const auto text_of = [&](double multiple, double exponent) {
    if (is_written_out) return fmt::format("{:.7g}", multiple * std::pow(10, exponent));
    return multiple == 1 ? power_text(exponent) : fmt::format("{:.7g}×{}", multiple, power_text(exponent));
  };
  if (high - low < kWidestEvenlyTicked) {
    for (const double multiple :
         round_values({std::pow(10, low - first), std::pow(10, high - first)}, kMostTickSteps / 2))
      ticks.push_back({first + std::log10(multiple), text_of(multiple, first)});
    return ticks;
  }
  for (int decade = 0; decade <= high - low + 1; ++decade) {
    for (int multiple = 1; multiple < 10; ++multiple) {
      const double place = first + decade + std::log10(multiple);
      const bool is_named = multiple == 1 || (high - low < kWidestFinelyTicked && (multiple == 2 || multiple == 5));
      if (place > low - kRoundingOfPlace && place < high + kRoundingOfPlace)
        ticks.push_back({place, is_named ? text_of(multiple, first + decade) : ""});
    }
  }
  return ticks;
}

}  // namespace

AxisScale::AxisScale(std::string_view name, std::string_view scale, const std::optional<Exprs>& limits)
    : name_(name), is_logarithmic_(scale == "log") {
  if (!limits) return;
  if (limits->size() != 2) fail(Fault::bad_input, "Write {}lim=[low, high].", name);
  limits_ = plot_range(limits->front(), limits->back());
}

double AxisScale::place_of(double value) const {
  return !is_logarithmic_ ? value : value > 0 ? std::log10(value) : NAN;
}

// The logarithm is left as it is, since that of 0 would fail.
Expr AxisScale::place_of(const Expr& value) const {
  return is_logarithmic_ ? Expr::node(Kind::mul, {1 / log(10), Expr::node(Kind::call, {value}, "log")}) : value;
}

PlotRange AxisScale::places_of(PlotRange values) const {
  if (is_logarithmic_ && values.first <= 0)
    fail(Fault::bad_input, "A logarithmic {} axis needs a range above 0, not {}.", name_, span_text(values));
  return {place_of(values.first), place_of(values.second)};
}

double AxisScale::value_at(double place) const { return is_logarithmic_ ? std::pow(10, place) : place; }

Expr AxisScale::value_at(const Expr& place) const { return is_logarithmic_ ? pow(10, place) : place; }

std::string AxisScale::text_at(double place, double width) const {
  return is_logarithmic_ ? rounded_text(value_at(place)) : rounded_text(place, width);
}

std::string AxisScale::span_at(PlotRange places) const {
  return span_of({value_at(places.first), value_at(places.second)});
}

std::string AxisScale::span_of(PlotRange values) const {
  return is_logarithmic_ ? fmt::format("from {} to {}", rounded_text(values.first), rounded_text(values.second))
                         : span_text(values);
}

void AxisScale::draw(Figure& figure, PlotRange places) const {
  figure.range(name_, places);
  if (!is_logarithmic_) return;
  figure.ticks(name_, logarithmic_ticks(places));
  figure.setting(
      fmt::format("unset {}zeroaxis; set grid m{}tics linetype 1 linecolor '#d9d9d9', linetype 1 linecolor '#f0f0f0'",
                  name_ == "x" ? "y" : "x", name_));
}

}  // namespace reckon
