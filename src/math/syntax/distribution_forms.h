// Other ways to write distributions and what is asked of random variables.
#pragma once

#include <optional>

#include "math/term/expr.h"

namespace reckon {

// The raw call in its plain form, for normal(mu=0, sigma=1), variance(2*X, X ~ poisson(3)) and their like.
std::optional<Expr> distribution_form(const std::string& name, const Exprs& args);

bool is_named_in_distribution_form(std::string_view op, std::string_view name);  // Then name= is no equation.

}  // namespace reckon
