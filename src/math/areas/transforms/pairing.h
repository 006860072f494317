// The second route for the Fourier ops: a generalised function is integrated against a smooth one, by quadrature.
#pragma once

#include "math/areas/integrals/definite.h"

namespace reckon {

constexpr long kBitsOfPairing = 56;  // Enough to show twelve digits once some have cancelled.

// The integral of f times a probe, which is holomorphic near the range. That is finite and rises, and there are no
// parameters. Impulses count, and a pole is taken by its principal value or finite part. It is not finite if it fails.
Ball paired_with(const Integral& integral, const Expr& probe);

// Places inside the range where f may have a pole, a jump or a corner, in rising order.
Exprs rough_places(const Integral& integral);

// It is `unchecked` unless the balls are narrow beside their values.
Check compare_routes(const Ball& a, const Ball& b, std::string method);

}  // namespace reckon
