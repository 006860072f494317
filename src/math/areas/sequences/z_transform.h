// The one-sided Z-transform, the sum of f(n)/z^n from n = 0 on, and its inverse.
#pragma once

#include "math/language/binders.h"
#include "math/language/opaque_terms.h"

namespace reckon {

struct ZTransform : Question, KnowsMembers {
  using Question::Question;
  Expr expr = required("expr", takes::scalar, {.has_unknown_functions = true});
  Expr n = required("n", takes::variable, {.facts = [](Facts, const Arguments&) { return kInteger; }});
  std::optional<Expr> z = optional("z", takes::variable, {.facts = facts_of_continuous});

  Expr image() const { return z.value_or(Expr::symbol("z")); }
};
Candidate by_z_transform_rules(const ZTransform& q);
Check test_z_transform(const ZTransform& q, const Candidate& answer);

struct InverseZTransform : Question {
  using Question::Question;
  Expr expr = required("expr", takes::scalar);
  Expr z = required("z", takes::variable, {.facts = [](Facts, const Arguments&) { return Facts{0}; }});
  std::optional<Expr> n = optional("n", takes::variable);

  Expr index() const { return n.value_or(Expr::symbol("n")); }
};
Candidate by_series_at_infinity(const InverseZTransform& q);
std::optional<Statement> is_inverse_z_transform(const InverseZTransform& q, const Candidate& answer);
Check test_inverse_z_transform(const InverseZTransform& q, const Candidate& answer);

}  // namespace reckon
