// The search for an antiderivative that no family gives. A method may be as bold as it likes: it need only be right on
// some interval, or up to a sign, since what it proposes is repaired and then checked on the whole line.
#pragma once

#include "math/areas/antiderivatives/check.h"

namespace reckon {

// A proposal that is not yet checked, from the families on a small ration. It is enough for most of a textbook.
std::optional<Expr> textbook_antiderivative(const Expr& f, const Expr& x, const Scope& scope);
struct Antiderivative {
  Expr value;
  Exprs conditions;  // Signs that the method has worked with, or that the check needs.
};
// By every method, Giac among them. What it gives has passed `checks`, or the same check inside its conditions.
std::optional<Antiderivative> search_antiderivative(SlopeChecks& checks, bool may_add_conditions);
// That of its family if that passes, or else by the search, with no sign asked of a parameter.
std::optional<Expr> find_antiderivative(const Expr& f, const Expr& x, const Scope& scope);

// What a method is given. It asks for simpler integrals through integral(), and proposes through offer().
class Search {
 public:
  explicit Search(SlopeChecks& checks) : scope(checks.scope), checks_(checks) {}

  const Scope& scope;

  std::optional<Expr> integral(const Expr& f, const Expr& x);
  // The candidate, repaired if need be, or nothing if it does not pass.
  std::optional<Expr> offer(const Expr& f, const Expr& x, const std::optional<Expr>& candidate);
  // Integrates g in t, puts `value` for t, and offers that.
  std::optional<Expr> through(const Expr& f, const Expr& x, const Expr& g, const Expr& t, const Expr& value);
  int depth_left() const { return depth_left_; }

 private:
  friend std::optional<Antiderivative> search_antiderivative(SlopeChecks& checks, bool may_add_conditions);
  bool passes(const Expr& f, const Expr& x, const Expr& candidate);

  SlopeChecks& checks_;
  int depth_left_ = 0;
  bool outermost_ = true;
  std::map<Expr, std::pair<int, std::optional<Expr>>> known_;  // With the depth to which each was searched.
};

using IntegrationMethod = std::optional<Expr>(const Expr& f, const Expr& x, Search& search);
IntegrationMethod by_table;
IntegrationMethod by_rewriting;
IntegrationMethod by_piecewise_constants;
IntegrationMethod by_substitution;
IntegrationMethod by_trigonometric_substitution;
IntegrationMethod by_parts;
IntegrationMethod by_risch_norman;

// Shared by the methods.
std::optional<Expr> from_table(const Expr& f, const Expr& x);  // Sums of single functions of linear terms.
Exprs radicals_of(const Expr& e, const Expr& x);               // Fractional powers of what holds x, inner ones first.
Expr with_base_e(const Expr& f, const Expr& x);
Expr factored_unless_steep(const Expr& e);  // Unchanged if it has a very high power.
Expr cancel_everywhere(const Expr& e);      // Also under roots and inside functions.

}  // namespace reckon
