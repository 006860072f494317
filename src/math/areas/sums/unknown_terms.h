// Sums and products of unknown functions and indexed names. They telescope, or else stay, with their closed part out.
#pragma once

#include "math/areas/sums/fold.h"

namespace reckon {

// Then it is for these alone. A short range is still taken term by term.
bool has_unknown_terms(const Fold& q);

std::optional<Candidate> by_keeping_unknown_terms(const Fold& q);
std::optional<Statement> is_total_of_unknown_terms(const Fold& q, const Candidate& answer);
Check test_unknown_terms(const Fold& q, const Candidate& answer);

}  // namespace reckon
