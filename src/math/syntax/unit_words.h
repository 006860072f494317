// Units as people type them, made into tokens that the grammar reads.
#pragma once

#include "math/syntax/parse.h"
#include "math/syntax/tokens.h"

namespace reckon {

// Whether they call convert, or have a quantity before `to` or `in`.
bool converts_units(const Tokens& tokens);
bool converts_units(std::string_view text);

// °C, kΩ and "nautical miles" become one name each, "per" a sign, "sq ft" a power, 5 ft 2 in a sum, and a unit in
// quotation marks its own tokens. `in` becomes inch, or `to`.
Tokens with_unit_words(Tokens tokens, const Vocabulary& vocabulary);

bool is_unit_token(const Token& t);  // Of a token that another follows. In min(a, b), min is none.

}  // namespace reckon
