// `complete` means nothing without the numbers among which solutions were sought, so each answer names them.
#pragma once

#include "math/areas/solving/problem.h"

namespace reckon {

void note_numbers_sought(const Problem& problem, Candidate& answer);

// Only real numbers are ordered.
bool must_be_real(const Problem& problem, const Expr& x);

}  // namespace reckon
