#pragma once

#include "math/language/op.h"

namespace reckon {

// Puts the arguments of a raw call in the order of the parameters. Fails as bad_input if they do not fit.
std::vector<std::optional<Expr>> match_arguments(const Op& op, const Expr& raw);

}  // namespace reckon
