// Whether a quadratic form is positive, by Sylvester's criterion: each leading minor of its Hermitian matrix is.
#pragma once

#include "math/areas/linear_algebra/matrix_claims.h"

namespace reckon {

// The witnesses are the leading minors, up to the first that is not positive.
Candidate find_definiteness(const OfMatrix& q);
MaybeClaims claims_of_definiteness(const OfMatrix& q, const Candidate& answer);

}  // namespace reckon
