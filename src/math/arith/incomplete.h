// The incomplete gamma and beta functions of positive real arguments, where Arb's complex routines are slow or wide.
// Each gives nothing elsewhere.
#pragma once

#include "math/term/ball.h"

namespace reckon {

std::optional<Ball> real_incomplete_gamma(bool is_upper, const Ball& s, const Ball& z);
std::optional<Ball> real_regularized_beta(const Ball& a, const Ball& b, const Ball& x);

}  // namespace reckon
