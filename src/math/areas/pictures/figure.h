// Writes the gnuplot script of one picture. Every label goes through quoted(), so it stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace reckon {

class Figure {
 public:
  Figure();

  void label(std::string_view axis, std::string_view text);  // "x", "y" or "z"; "" for the title.
  void caption(std::string_view text, double x, double y, std::string_view style);  // `style` is ours.
  void range(std::string_view axis, std::pair<double, double> bounds);
  void setting(std::string_view line) { script_.append(line).push_back('\n'); }  // Ours alone, never a user's text.

  // A row that starts with NaN breaks the line. `style` is ours too.
  void series(const std::vector<std::vector<double>>& rows, std::string_view title, std::string_view style);
  std::string script(bool three_dimensional = false) const;

 private:
  std::string script_;
  std::vector<std::string> plots_;
};

}  // namespace reckon
