#include "math/areas/pictures/figure.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "base/text.h"

namespace reckon {
namespace {

// Okabe and Ito's colours, which readers with colour blindness can tell apart.
constexpr std::array<std::string_view, 7> kColours = {"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                                                      "#E69F00", "#56B4E9", "#000000"};

// Octal escapes in double quotes leave gnuplot nothing to expand: no backquote, macro or closing quote. Digits are
// escaped too, since gnuplot would take one as part of the escape before it.
std::string quoted(std::string_view text) {
  std::string out = "\"";
  for (const char c : excerpt(text, 70)) {
    const auto byte = static_cast<unsigned char>(c);
    out +=
        byte >= 0x80 || std::isalpha(byte) != 0 ? std::string(1, c) : fmt::format("\\{:03o}", byte < ' ' ? ' ' : byte);
  }
  return out + '"';
}

}  // namespace

Figure::Figure()
    : script_(
          "set encoding utf8\n"
          "set terminal pngcairo noenhanced size 900,600 font 'DejaVu Sans,12' rounded background '#ffffff'\n"
          "set border 3 back linecolor '#444444'\n"
          "set tics nomirror out scale 0.6 textcolor '#333333'\n"
          "set grid back linetype 1 linecolor '#e6e6e6'\n"
          "set zeroaxis linetype 1 linecolor '#999999'\n"
          "set key outside top center horizontal Left reverse samplen 2\n") {}

void Figure::label(std::string_view axis, std::string_view text) {
  if (!text.empty()) script_ += fmt::format("set {}{} {}\n", axis, axis.empty() ? "title" : "label", quoted(text));
  if (!text.empty() && axis.empty()) setting("set key bottom");  // It would stand above the title.
}

void Figure::caption(std::string_view text, double x, double y, std::string_view style) {
  script_ += fmt::format("set label {} at {},{} center front {}\n", quoted(text), x, y, style);
}

void Figure::range(std::string_view axis, std::pair<double, double> bounds) {
  script_ += fmt::format("set {}range [{:.17e}:{:.17e}]\n", axis, bounds.first, bounds.second);
}

void Figure::series(const std::vector<std::vector<double>>& rows, std::string_view title, std::string_view style) {
  const size_t index = plots_.size();
  script_ += fmt::format("$d{} << END\n", index);
  for (const std::vector<double>& row : rows) {
    for (const double value : std::isnan(row[0]) ? std::vector<double>() : row) script_ += fmt::format("{} ", value);
    script_ += '\n';
  }
  script_ += "END\n";
  const std::string colour = style == "pm3d"
                                 ? ""
                                 : fmt::format(" linecolor '{}' dashtype {}", kColours.at(index % kColours.size()),
                                               1 + index / kColours.size());
  plots_.push_back(
      fmt::format("$d{} with {}{} {}", index, style, colour, title.empty() ? "notitle" : "title " + quoted(title)));
}

std::string Figure::script(bool three_dimensional) const {
  return script_ + (three_dimensional ? "set colorbox user origin 0.91,0.25 size 0.025,0.5\nsplot " : "plot ") +
         join(plots_, ", ") + '\n';
}

}  // namespace reckon
