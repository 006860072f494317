// Takes a written claim apart: a list into its members, and a chain into its links.
#pragma once

#include "math/areas/claims/single_claim.h"

namespace reckon {

Ruling rule_on_written(const ClaimSite& site, const Expr& raw);

}  // namespace reckon
