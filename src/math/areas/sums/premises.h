// What the derivation of a total may use, and the conditions that its steps have added.
#pragma once

#include <set>
#include "math/areas/sums/summation.h"

namespace reckon {

class Premises {
 public:
  explicit Premises(const Scope& scope);
  // The symbols of the bounds are whole in the assumptions too, and the range is not reversed.
  Premises(const Range& range, const Scope& scope);

  Premises assuming(const Exprs& conditions) const;  // It starts with nothing needed.
  bool imply(const Expr& condition) const;           // False says nothing.
  bool exclude(const Expr& condition) const { return imply(call("not", {condition})); }
  const Scope& scope() const { return scope_; }
  const Exprs& needed() const { return needed_; }

  // Each fails as `unable` if what it needs cannot hold.
  void need(const Expr& condition);
  void need_nonzero(const Expr& factor);
  // That the formula divides by no 0, and has no gamma of a whole number at a pole. What the first and the last term
  // divide by goes without saying.
  void need_value(const Expr& formula, const Range& range);
  void need_value(const Expr& total, const Expr& term);  // Of an endless range.
  void need_all(const Premises& inner);

  void assure_nonzero(const Expr& e);             // The conditions so far keep it from 0.
  Exprs fewest_needed(const Scope& given) const;  // Without those that follow from the others.

 private:
  void take(const Expr& condition);
  void need_divisors(const Expr& formula, const std::set<Expr>& excused, const Exprs& bound);
  bool imply_by_signs(const Expr& condition) const;
  bool is_nonnegative(const Expr& gap, bool strictly) const;

  Scope scope_;
  Exprs needed_;
  std::set<Expr> nonzero_;
};

Expr as_bound(const Expr& condition);               // n >= 2 for n - 1 >= 1.
bool is_never_zero(const Expr& e);                  // For lack of whole solutions, as 2*n - 1 is.
std::optional<Expr> gamma_argument(const Expr& e);  // Of gamma, factorial and their logarithmic derivatives.

}  // namespace reckon
