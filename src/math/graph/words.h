// What the readers of graphs share: the words of a line, and the words that name a column.
#pragma once

#include <string>
#include <vector>

#include "math/table/lines.h"

namespace reckon::graphs {

using Fields = std::vector<std::string>;
using tables::Line;

Fields words_of(std::string_view text);
bool is_weight(std::string_view word);                  // A finite number.
std::optional<size_t> count_in(std::string_view word);  // If it is all digits.
bool is_remark(std::string_view line);                  // Blank, a comment or a code fence.
bool is_matrix_market_banner(std::string_view line);

// These take a name as headers write it: "Source", "fromId", "to_node", "Distance (km)".
bool are_matching_ends(std::string_view source, std::string_view target);  // As from_id and to_id are.
bool names_id_or_date(std::string_view name);                              // Whose numbers are no weights.
bool names_source(std::string_view name);
bool names_target(std::string_view name);
bool names_weight(std::string_view name);

}  // namespace reckon::graphs
