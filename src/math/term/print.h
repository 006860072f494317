// Output. The text is in the one canonical syntax, and parses back to the same value.
#pragma once

#include "math/term/expr.h"

namespace reckon {

std::string to_text(const Expr& e);
std::string quote(const Expr& e);  // The text, cut short for a message.

}  // namespace reckon
