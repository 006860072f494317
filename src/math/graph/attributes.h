// The dictionary that NetworkX writes after an edge, as in 0 1 {'color': 'red', 'weight': 2.5}.
#pragma once

#include <string>
#include <string_view>

namespace reckon::graphs {

size_t start_of_attributes(std::string_view line);  // npos if it has none.

struct Attribute {
  std::string key;
  std::string value;
};
// That named "weight", or else the first whose name means a weight. Its key is empty if there is neither.
Attribute weight_among(std::string_view attributes);

}  // namespace reckon::graphs
