// Ways of typing numbers that the grammar would read with another meaning. Each is read as meant, or refused.
#pragma once

#include "math/syntax/parse.h"
#include "math/syntax/tokens.h"

namespace reckon {

constexpr std::string_view kImaginaryMark = "#j";  // The name that the j of 5j becomes.

// 1,250,000 outside brackets becomes one number, the x of 6.022 x 10^23 a sign, and the j of 5j the mark above.
Tokens without_slips(Tokens tokens, std::string_view input, const Vocabulary& vocabulary);

bool is_numeral(const Token& t);
bool is_sign_of(const Token& t, std::string_view signs);  // With spaces between them.

// Whether the comma at this index stands as in 1,500.
bool may_group_digits(const Tokens& tokens, size_t comma);

}  // namespace reckon
