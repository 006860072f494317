// Numbers as spreadsheets write them: 1,234.5 or 1.234,5 or 1 234,5, with a sign, an exponent, a % or a currency.
#pragma once

#include <string>
#include <string_view>

namespace reckon::tables {

// A cell's value under each decimal mark, written as [-]digits[.digits][e[-]digits]. Empty where it has none.
struct Numeral {
  explicit Numeral(std::string_view cell);
  bool is_number() const { return !with_point.empty() || !with_comma.empty(); }

  std::string with_point;
  std::string with_comma;
  std::string_view currency;
};

// What some cells show of their decimal mark. 2.5 shows a point and 2,5 a comma; 2 and 1,234 show nothing.
struct DecimalMarks {
  void add(const Numeral& numeral);
  // Empty if the cell is no number, or if the marks leave it two values. Where they show nothing, a point is a decimal
  // point, unless semicolons separate the cells: those are what a spreadsheet with decimal commas saves.
  std::string_view value_of(const Numeral& numeral, char separator) const;
  std::string advice(const Numeral& numeral) const;  // For a number that has no value: why, and the fix.

  bool point = false;
  bool comma = false;
  bool is_disputed = false;  // Other cells show the mark, and the separator suggests the opposite.
};

}  // namespace reckon::tables
