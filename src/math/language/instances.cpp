#include "math/language/instances.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/methods/conditions.h"

namespace reckon {

Truth truth_at(const Expr& claim, const Substitution& values, LegacyEvaluator& evaluator, const Scope& scope) {
  const auto instance = unless_refused([&] { return std::optional(evaluator.resolve(substitute(claim, values))); });
  if (!instance) return Truth::unknown;
  const auto is_complex = [](const Expr& side) {
    return is_scalar(side) && !side.is_number() && !side.has_infinity() && !enclose(side).may_be_real();
  };
  for (const Expr& link : parts_where(*instance, is_relation)) {
    if (link.name() != "=" && link.name() != "!=" && std::ranges::any_of(link.args(), is_complex))
      return Truth::unknown;
  }
  return holds_exactly(*instance, {}, scope);
}

}  // namespace reckon
