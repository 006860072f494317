// Rewrites LaTeX into the tokens of the plain notation, each keeping its place in the input.
#pragma once

#include <functional>
#include <set>

#include "math/syntax/tokens.h"

namespace reckon {

bool looks_like_latex(std::string_view input);

// A run of letters is a product, as in TeX, unless it is one of `values`, or names a function and a bracket follows.
Tokens latex_tokens(std::string_view input, const std::function<bool(std::string_view)>& is_function,
                    const std::set<std::string, std::less<>>& values);

}  // namespace reckon
