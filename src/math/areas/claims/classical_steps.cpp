#include "math/areas/claims/strategies.h"

namespace reckon {

std::optional<Proof> by_classical_steps(const Goal& /*goal*/) { return std::nullopt; }

}  // namespace reckon
