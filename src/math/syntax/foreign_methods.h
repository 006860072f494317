// A method means what it does in the system of its owner, which shows in the other names of the request.
#pragma once

#include <set>

#include "math/term/expr.h"

namespace reckon {

using Systems = std::set<std::string_view>;

std::optional<std::string_view> system_shown_by(std::string_view name);  // As np.eye and Matrix show theirs.

// The name of an attribute starts with a point, and `args` with the owner. Gives a raw tree, or fails with bad_input.
Expr method_call(const std::string& name, const Exprs& args, const Systems& shown);

}  // namespace reckon
