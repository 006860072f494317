#include "math/areas/claims/strategies.h"

namespace reckon {

std::optional<Proof> by_subdivision(const Goal& /*goal*/) { return std::nullopt; }

}  // namespace reckon
