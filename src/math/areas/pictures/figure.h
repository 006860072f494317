// Writes the gnuplot script of one picture. Every label goes through quoted(), so it stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace reckon {

using PlotRows = std::vector<std::vector<double>>;  // A row that starts with NaN breaks the line.
using PlotRange = std::pair<double, double>;

struct Tick {
  double place;
  std::string text;  // With none, it is a minor one.
};

std::string_view series_colour(size_t index);
size_t width_in_letters(std::string_view text);

// Each `style` and `setting` is ours, never a user's text.
class Figure {
 public:
  Figure();

  void label(std::string_view axis, std::string_view text);  // "x", "y" or "z"; "" for the title.
  void caption(std::string_view text, double x, double y, std::string_view style);
  void range(std::string_view axis, PlotRange bounds);
  void ticks(std::string_view axis, const std::vector<Tick>& ticks);
  void setting(std::string_view line) { script_.append(line).push_back('\n'); }

  void series(const PlotRows& rows, std::string_view name, std::string_view style);      // In the next colour.
  void layer(const PlotRows& rows, std::string_view style, std::string_view name = "");  // The style has its colour.
  std::string_view take_colour() { return series_colour(colours_taken_++); }
  std::string script(bool three_dimensional = false) const;

 private:
  struct Layer {
    std::string style;
    std::string name;  // In the legend.
  };

  std::string script_;
  std::string title_;
  std::vector<Layer> layers_;
  size_t colours_taken_ = 0;
};

}  // namespace reckon
