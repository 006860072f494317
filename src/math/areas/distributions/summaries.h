// mean, variance, stdev and median of a distribution.
#pragma once

#include "math/areas/distributions/distribution.h"
#include "math/language/op.h"

namespace reckon {

enum class Summary : std::uint8_t { mean, variance, deviation, median };

Candidate find_summary(Summary which, const Distribution& d, const Scope& scope);
Check test_summary(Summary which, const Distribution& d, const Candidate& answer, const Scope& scope);

}  // namespace reckon
