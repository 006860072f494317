// The verdict on a claim about all unknown functions or indexed names. It is false if one instance is, and true if the
// kernel proves it with each unknown term left free. Instances at which it holds say nothing.
#pragma once

#include "math/areas/claims/proposition.h"

namespace reckon {

bool has_unknowns(const Proposition& p);   // Then its failing for some of them does not make its denial hold.
bool is_about_unknowns(const Call& call);  // Its claim or its assumptions are.
const Op& unknown_claim_op();              // It is in no catalog, and has the parameters of a single claim.

}  // namespace reckon
