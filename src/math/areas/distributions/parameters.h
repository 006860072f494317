// Conditions on parameters that are symbols.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon::chance {

// The signs and the wholeness that conditions give to lone symbols. Terms simplify by them: sqrt(sigma^2) is sigma.
class RequiredFacts {
 public:
  explicit RequiredFacts(const Exprs& conditions);

  Expr shown_in(const Expr& e) const { return substitute(e, with_facts_); }
  Expr hidden_in(const Expr& e) const { return substitute(e, as_asked_); }

 private:
  Substitution with_facts_;
  Substitution as_asked_;
};

// That an answer divides by nothing that is 0, as far as the scope does not say so.
Exprs conditions_to_divide(const Expr& answer, const Expr& question, const Scope& scope);
Exprs without_implied(const Exprs& conditions, Scope scope);  // By the scope, or by those before them.

Expr comparison_with_zero(const Expr& gap, bool is_strict);  // As it reads best: a > b for a - b > 0.

}  // namespace reckon::chance
