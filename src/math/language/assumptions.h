#pragma once

#include "math/language/evaluator.h"
#include "math/syntax/parse.h"

namespace reckon {

// Reads conditions such as "x > 0, n integer, z complex" into the symbols' facts and further assumptions.
// Gives the names that it mentions.
std::vector<std::string> assume(std::string_view text, const Vocabulary& vocabulary, Evaluator& evaluator,
                                Exprs& assumptions);

}  // namespace reckon
