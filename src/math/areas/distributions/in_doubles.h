// A formula or a condition as a quick function of doubles, for the second route to a mean.
#pragma once

#include "math/term/walk.h"

namespace reckon::chance {

// It takes a value for each symbol. True is 1 and false is 0. NaN stands for no real value.
using DoubleFunction = std::function<double(const double* values)>;
using Resolver = std::function<Expr(const Expr&)>;  // Runs the ops in a constant, such as is_prime(7).

DoubleFunction in_doubles(const Expr& e, const Exprs& symbols, const Resolver& resolve);

}  // namespace reckon::chance
