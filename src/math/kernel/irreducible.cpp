#include "math/kernel/irreducible.h"

#include "math/arith/polynomial.h"
#include "math/kernel/rule.h"

namespace reckon {
namespace {

Reduction by_factoring(const Goal& goal, const Exprs& /*certificate*/) {
  if (!is_rational_in_symbols(goal.statement[0])) return std::nullopt;
  const auto factors = factorization(goal.statement[0]).factors;
  return closed_if(factors.size() == 1 && factors[0].second == 1);
}

}  // namespace

Expr is_irreducible(const Expr& polynomial) { return predicate("irreducible", {polynomial}); }

std::vector<Rule> irreducibility_rules() { return {{"?irreducible", by_factoring, "FLINT's factoring"}}; }

}  // namespace reckon
