// The names of units and physical constants, which are the rows of units.words.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reckon {

// The texts are those of the table, whose head says what they mean.
struct UnitRow {
  std::string_view symbols;
  std::string_view words;
  std::string_view definition;
  std::string_view traits;
  std::string_view note;

  std::string_view name() const;    // The first.
  std::string_view origin() const;  // Of a scale of temperature. Else it is empty.
  bool has(std::string_view trait) const;
  bool has_offset() const { return !origin().empty() && origin() != "absolute_zero"; }
};

struct UnitName {
  const UnitRow* row;
  int base = 10;  // Its prefix is base^exponent.
  int exponent = 0;
};

std::optional<UnitName> find_unit(std::string_view name);
std::string longer_unit_name(std::string_view name);  // The same unit, under a name that a user will not have taken.
const std::vector<UnitRow>& unit_rows();

}  // namespace reckon
