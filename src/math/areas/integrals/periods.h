// Integrands that repeat, over ranges with many periods or with an unknown number of them.
#pragma once

#include "math/areas/integrals/definite.h"

namespace reckon {

// A positive period of each wave, floor and remainder in f whose argument is linear. Nothing if there is none.
std::optional<Expr> common_period(const Expr& f, const Expr& x, CasePremises& premises);

}  // namespace reckon
