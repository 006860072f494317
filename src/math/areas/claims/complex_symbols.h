// A real x never meets x = 2*i, so a step from that premise would hold whatever it said. Such a symbol is meant to be
// complex, unless `assume` names it.
#pragma once

#include "math/areas/claims/single_claim.h"

namespace reckon {

// Those that an equation of the claim sets to something not real, with no facts. Its own quantifiers' are left out.
Exprs symbols_meant_complex(const ClaimSite& site, const Expr& raw);
ClaimSite with_symbols(ClaimSite site, const Exprs& symbols);
void note_complex_symbols(const Exprs& symbols, Remarks& remarks);

}  // namespace reckon
