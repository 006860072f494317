#include "math/asymptotics/convergence.h"

namespace reckon {

std::vector<TailCase> integral_near(const Expr&, const Approach&, const Scope&) { return {}; }
std::vector<TailCase> series_tail(const Expr&, const Expr&, const Scope&) { return {}; }

}  // namespace reckon
