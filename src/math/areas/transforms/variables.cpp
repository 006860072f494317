#include "math/areas/transforms/variables.h"

#include "math/term/impulse.h"
#include "math/term/print.h"
#include "math/term/unknowns.h"

namespace reckon {

void refuse_shared_variable(const Expr& input, const Expr& variable) {
  if (contains(input, variable))
    fail(Fault::bad_input, "The input must not hold {}, the variable of the result.", quote(variable));
}

void refuse_unknown_functions(const Expr& input) {
  const Exprs unknown = parts_where(input, [](const Expr& e) { return is_opaque(e) && !is_impulse(e); });
  if (!unknown.empty())
    fail(Fault::unable, "The answer depends on {}, which is not known. Give a formula.", quote(unknown.back()));
}

Scope scope_without(const Scope& scope, const Exprs& variables) {
  Scope kept = scope;
  for (const Expr& x : variables) std::erase_if(kept.assumptions, [&x](const Expr& c) { return contains(c, x); });
  return kept;
}

Fate fate_in_transform(const Question& q, const Expr& condition, const Expr& x, const Expr& low, const Expr& high) {
  if (!contains(condition, x)) return Fate::kept;
  // diff leaves out the place of a jump, where a transform would need an impulse.
  const bool points_matter = q.given.warrants.contains("diff") || has_impulse(q.argument("expr").value.value_or(0));
  return (points_matter ? fate_throughout : fate_almost_everywhere)(condition, x, low, high, q.scope);
}

}  // namespace reckon
