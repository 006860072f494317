// What a program branches on must be decided, and is never guessed.
#pragma once

#include "math/programs/code.h"

namespace reckon::programs {

// As in Python, a number holds unless it is 0, and a list unless it is empty. Nothing if it is not decided.
std::optional<bool> settled(const Value& condition, const Run& run);
// The same, but it fails as `unable` then. Two bare symbols are taken as different, and the result states that.
bool holds(const Value& condition, const Run& run);
bool are_equal(const Value& a, const Value& b, const Run& run);

// Below, at or above 0. Lists go by their first difference. With `by_parts`, complex numbers go by their real and then
// their imaginary parts, and symbols by their names.
int order_of(const Value& a, const Value& b, const Run& run, bool by_parts = false);

}  // namespace reckon::programs
