// The question of integrate, with its methods and tests.
#pragma once

#include "math/areas/antiderivatives/check.h"
#include "math/areas/integrals/definite.h"
#include "math/language/binders.h"
#include "math/language/opaque_terms.h"

namespace reckon {

// The variable is positive if neither bound is negative.
Facts facts_within_bounds(Facts assumed, const Arguments& others);

struct Integration : Question, KnowsUnknowns {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
  Expr var = required("var", takes::variable, {.facts = facts_within_bounds});
  std::optional<Expr> lower = optional("lower", takes::bound);
  std::optional<Expr> upper = optional("upper", takes::bound);

  bool is_definite() const { return lower || upper; }
  const Integral& integral() const;  // The same each time, even if its variable had to be renamed.
  SlopeChecks& slope_checks() const;
  Scope scope_of_parameters() const;  // With the bounds that the integrand needs of them, as a density does.

 private:
  mutable std::optional<Integral> integral_;
  mutable std::optional<SlopeChecks> slope_checks_;
};

// With a variable that has no facts but being real, and that is not in the bounds.
Integral over_plain_variable(const Expr& f, const Expr& var, const Expr& low, const Expr& high);

std::optional<Candidate> by_family_methods(const Integration& q);
std::optional<Candidate> by_full_search(const Integration& q);
std::optional<Proof> certify_integration(const Integration& q, const Candidate& answer, const Statement& statement);
Check test_integration(const Integration& q, const Candidate& answer);

// For definite integrals. The witnesses of a candidate are its certificate.
using DefiniteMethod = std::function<std::optional<Candidate>(const Integral&, const Scope&)>;
std::vector<DefiniteMethod> exact_methods();  // With a decimal as the last resort.
std::vector<DefiniteMethod> decimal_methods();
std::optional<Statement> is_definite_integral(const Integral& integral, const Candidate& answer);
Check test_definite(const Integral& integral, const Candidate& answer, const Scope& scope);

}  // namespace reckon
