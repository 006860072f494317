#include "math/areas/claims/arithmetic.h"

#include <algorithm>
#include "math/areas/claims/strategies.h"
#include "math/arith/attempt.h"
#include "math/methods/conditions.h"
#include "math/methods/decide.h"

namespace reckon {
namespace {

constexpr Effort kForModel{kBrief.steps / 2};  // Z3 finds most models at once, and few after that.

}  // namespace

std::optional<Proof> by_arithmetic(const Goal& goal) {
  return goal.statement.has_symbols() ? by_z3(goal, kBrief) : std::nullopt;
}

bool at_models(const Hunt& hunt, const Taker& take) {
  if (hunt.symbols.empty()) return false;
  std::optional<Substitution> point = refuting_values({call("not", {hunt.sought}), hunt.scope.assumptions}, kForModel);
  if (!point) return false;
  for (const Expr& x : hunt.symbols) point->try_emplace(x, x.known(kNonpositive) ? -1 : 1);
  return unless_refused([&] { return take(*point); });
}

}  // namespace reckon
