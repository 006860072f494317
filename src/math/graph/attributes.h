// The dictionary that NetworkX writes after an edge, as in 0 1 {'color': 'red', 'weight': 2.5}.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "math/table/lines.h"

namespace reckon::graphs {

size_t start_of_attributes(std::string_view line);  // npos if it has none.

struct Attribute {
  std::string key;
  std::string value;
};
// That named "weight", or else the first that is named `chosen` or whose name means a weight. Else its key is empty.
Attribute weight_among(std::string_view attributes, std::string_view chosen);

// The first two keys that hold numbers, other than ids and dates. None if some edge names its weight.
std::vector<std::string> keys_of_numbers(const std::vector<tables::Line>& lines);

}  // namespace reckon::graphs
