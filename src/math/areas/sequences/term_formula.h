// The coefficients of a Laurent series at 0, as a formula in their index.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct TermFormula {
  Expr n;  // It is whole.
  Expr formula = 0;
  long first = 0;                   // The formula holds from this index on. It is not negative.
  std::map<long, Expr> early = {};  // The coefficients before that, but for those that are 0.
  Exprs conditions = {};            // On the parameters, besides that the formula has a value.

  Expr at(long index) const;
  long lowest() const { return early.empty() ? first : early.begin()->first; }
  void put_early(long index, const Expr& value);
  bool formula_gives(long index) const;
  void extend_downwards();  // To the least first index, from 0 up, at which the formula is still right.
  Exprs all_conditions(const Expr& question, const Scope& scope) const;
};

TermFormula term_formula(const Expr& f, const Expr& x, const Scope& scope);  // Fails as `unable` if none is found.
// As x^2*(1 + 3*x)^10. No other polynomial has a formula but the list of its coefficients.
bool is_power_of_two_terms(const Expr& polynomial, const Expr& x);

// A branch of piecewise that is not taken need have no value, and nor need what is multiplied by such a 0.
Expr value_at_index(const Expr& e, const Expr& n, const Expr& index);

}  // namespace reckon
