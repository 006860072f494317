#include "math/areas/pictures/figure.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"

namespace reckon {
namespace {

// Okabe and Ito's colours, which readers with colour blindness can tell apart.
constexpr std::array<std::string_view, 7> kColours = {"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                                                      "#E69F00", "#56B4E9", "#000000"};

constexpr size_t kLongestLabel = 80;          // In letters. The picture is about 100 wide.
constexpr size_t kLongestTitleOverPlot = 60;  // A longer one is centred on the picture, or it might leave it.
// The legend's measures. Its samples and gaps take the room of some letters.
constexpr size_t kLegendLetters = 96;
constexpr size_t kLettersOfSample = 8;
constexpr size_t kMostLegendRows = 7;  // A quarter of the picture's height.
// In lines of text:
constexpr double kLinesOfPicture = 31.6;
constexpr double kLinesAboveAll = 0.6;
constexpr double kLinesOfTitle = 1.7;
constexpr double kLinesAbovePlot = 0.7;

constexpr char32_t kFirstWideCharacter = 0x2E80;  // From here on, most are East Asian and twice as wide.

size_t width_of(char32_t code) { return code >= kFirstWideCharacter ? 2 : 1; }

std::string cut_to(std::string_view text, size_t letters) {
  if (width_in_letters(text) <= letters) return std::string(text);
  size_t at = 0;
  for (size_t used = 0; used + 2 < letters;) used += width_of(next_character(text, at).value_or(' '));
  return std::string(text.substr(0, at)) + "…";
}

// Octal escapes in double quotes leave gnuplot nothing to expand: no backquote, macro or closing quote. Digits are
// escaped too, since gnuplot would take one as part of the escape before it. A tick's label is a format besides.
std::string quoted(std::string_view text, size_t letters = kLongestLabel, bool is_format = false) {
  std::string out = "\"";
  for (const char c : cut_to(text, letters)) {
    const auto byte = static_cast<unsigned char>(c);
    if (is_format && c == '%') out += "\\045";
    out += byte >= 0x80 || std::isalpha(byte) != 0 ? std::string(1, c)
                                                   : fmt::format("\\{:03o}", std::iscntrl(byte) != 0 ? ' ' : byte);
  }
  return out + '"';
}

struct Legend {
  size_t rows = 0;
  size_t letters = 0;  // Of each name, at most.
};

// As many columns as fit. Names are cut if the rows would still be too many.
Legend legend_for(size_t names, size_t longest) {
  const size_t fitting = kLegendLetters / (std::min(longest, kLongestLabel) + kLettersOfSample);
  const size_t columns = std::max(fitting, (names + kMostLegendRows - 1) / kMostLegendRows);
  return {(names + columns - 1) / columns, std::min(kLongestLabel, kLegendLetters / columns - kLettersOfSample)};
}

}  // namespace

std::string_view series_colour(size_t index) { return kColours.at(index % kColours.size()); }

size_t width_in_letters(std::string_view text) {
  size_t width = 0;
  for (size_t at = 0; at < text.size();) width += width_of(next_character(text, at).value_or(' '));
  return width;
}

Figure::Figure()
    : script_(
          "set encoding utf8\n"
          "set terminal pngcairo noenhanced size 900,600 font 'DejaVu Sans,12' rounded background '#ffffff'\n"
          "set border 3 front linecolor '#444444'\n"
          "set tics nomirror out scale 0.6, 0.3 textcolor '#333333' format '%.7g'\n"
          "set grid back linetype 1 linecolor '#e6e6e6'\n"
          "set zeroaxis linetype 1 linecolor '#999999'\n"
          "set clip two\n") {}

void Figure::label(std::string_view axis, std::string_view text) {
  if (axis.empty()) title_ = text;
  if (!axis.empty() && !text.empty()) script_ += fmt::format("set {}label {}\n", axis, quoted(text));
}

void Figure::caption(std::string_view text, double x, double y, std::string_view style) {
  script_ += fmt::format("set label {} at {},{} center front {}\n", quoted(text), x, y, style);
}

void Figure::range(std::string_view axis, PlotRange bounds) {
  script_ += fmt::format("set {}range [{:.17e}:{:.17e}]\n", axis, bounds.first, bounds.second);
}

void Figure::ticks(std::string_view axis, const std::vector<Tick>& ticks) {
  constexpr size_t kLongestTick = 22;  // Slanted, it takes a quarter of the picture's height.
  std::vector<std::string> items(ticks.size());
  std::ranges::transform(ticks, items.begin(), [](const Tick& tick) {
    return fmt::format("{} {:.17e} {}", quoted(tick.text, kLongestTick, true), tick.place, tick.text.empty() ? 1 : 0);
  });
  script_ += fmt::format("set {}tics ({})\n", axis, join(items, ", "));
}

void Figure::series(const PlotRows& rows, std::string_view name, std::string_view style) {
  const size_t dashes = 1 + colours_taken_ / kColours.size();
  layer(rows, fmt::format("{} linecolor '{}' dashtype {}", style, take_colour(), dashes), name);
}

void Figure::layer(const PlotRows& rows, std::string_view style, std::string_view name) {
  script_ += fmt::format("$d{} << END\n", layers_.size());
  for (const std::vector<double>& row : rows) {
    for (const double value : std::isnan(row[0]) ? std::vector<double>() : row) script_ += fmt::format("{} ", value);
    script_ += '\n';
  }
  script_ += "END\n";
  layers_.push_back({std::string(style), std::string(name)});
}

// The title and then the legend stand above the plot, in a margin that is measured here. So neither can meet the label
// of an axis, which gnuplot's own layout lets a legend do.
std::string Figure::script(bool three_dimensional) const {
  size_t names = 0;
  size_t longest = 0;
  for (const Layer& each : layers_) {
    names += each.name.empty() ? 0 : 1;
    longest = std::max(longest, width_in_letters(each.name));
  }
  const Legend legend = legend_for(names, longest);
  const auto height_at = [](double lines) { return 1 - lines / kLinesOfPicture; };
  const double above_legend = kLinesAboveAll + (title_.empty() ? 0 : kLinesOfTitle);
  std::string text = script_;
  if (!title_.empty())
    text += fmt::format("set label {} at {} 0.5, screen {} center front font ',13'\n", quoted(title_),
                        three_dimensional || width_in_letters(title_) > kLongestTitleOverPlot ? "screen" : "graph",
                        height_at(above_legend / 2));
  if (names > 0) {
    text +=
        fmt::format("set key at screen 0.52, screen {} center top vertical maxrows {} Left reverse samplen 2 width 1\n",
                    height_at(above_legend), legend.rows);
  }
  text += three_dimensional ? "set colorbox user origin 0.91,0.25 size 0.025,0.5\nsplot "
                            : fmt::format("set tmargin {}\nplot ", above_legend + legend.rows + kLinesAbovePlot);
  std::vector<std::string> plots;
  for (const Layer& each : layers_) {
    plots.push_back(fmt::format("$d{} with {} {}", plots.size(), each.style,
                                each.name.empty() ? "notitle" : "title " + quoted(each.name, legend.letters)));
  }
  return text + join(plots, ", ") + '\n';
}

}  // namespace reckon
