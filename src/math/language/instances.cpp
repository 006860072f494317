#include "math/language/instances.h"

#include <algorithm>
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/methods/conditions.h"

namespace reckon {

Truth truth_at(const Expr& claim, const Substitution& values, const Question& question, const Scope& scope) {
  const auto instance = unless_refused([&] { return std::optional(question.resolve(substitute(claim, values))); });
  if (!instance || instance->grounds.status() == Status::unchecked) return Truth::unknown;
  question.rest_on(instance->grounds);
  const auto is_complex = [](const Expr& side) {
    return is_scalar(side) && !side.is_number() && !side.has_infinity() && !enclose(side).may_be_real();
  };
  for (const Expr& link : parts_where(instance->value, is_relation)) {
    if (link.name() != "=" && link.name() != "!=" && std::ranges::any_of(link.args(), is_complex))
      return Truth::unknown;
  }
  return holds_exactly(instance->value, {}, scope);
}

}  // namespace reckon
