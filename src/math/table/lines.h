// The lines of a text, however they end.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

namespace reckon::tables {

struct Line {
  size_t number;
  std::string_view text;  // Without its ending.
};

class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  std::optional<Line> next() {
    if (rest_.empty()) return std::nullopt;
    const auto is_ending = [](char c) { return c == '\n' || c == '\r'; };
    const auto end = static_cast<size_t>(std::ranges::find_if(rest_, is_ending) - rest_.begin());
    const Line line{++number_, rest_.substr(0, end)};
    rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1)));
    return line;
  }

 private:
  std::string_view rest_;
  size_t number_ = 0;
};

}  // namespace reckon::tables
