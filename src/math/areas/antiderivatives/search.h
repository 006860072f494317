// The search for an antiderivative. A method may be as bold as it likes: it need only be right on some interval, or
// up to a sign, since what it proposes is repaired and then checked on the whole line.
#pragma once

#include "math/evidence/check.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

std::optional<Expr> find_antiderivative(const Expr& f, const Expr& x, const Scope& scope);

// Compares the slope with the integrand wherever that is real; everywhere, if it is real nowhere.
Check check_antiderivative(const Expr& f, const Expr& x, const Expr& antiderivative, const Scope& scope);

// What a method is given. It asks for simpler integrals through integral(), and proposes through offer().
class Search {
 public:
  explicit Search(const Scope& scope) : scope(scope) {}

  const Scope& scope;

  std::optional<Expr> integral(const Expr& f, const Expr& x);
  // The candidate, repaired if need be, or nothing if it does not pass.
  std::optional<Expr> offer(const Expr& f, const Expr& x, const std::optional<Expr>& candidate);
  // Integrates g in t, puts `value` for t, and offers that.
  std::optional<Expr> through(const Expr& f, const Expr& x, const Expr& g, const Expr& t, const Expr& value);
  int depth_left() const { return depth_left_; }

 private:
  friend std::optional<Expr> find_antiderivative(const Expr& f, const Expr& x, const Scope& scope);
  int depth_left_ = 0;
  bool outermost_ = true;
  std::map<Expr, std::pair<int, std::optional<Expr>>> known_;  // With the depth to which each was searched.
};

using IntegrationMethod = std::optional<Expr>(const Expr& f, const Expr& x, Search& search);
IntegrationMethod by_table;
IntegrationMethod by_quadratic_radical;
IntegrationMethod by_partial_fractions;
IntegrationMethod by_rewriting;
IntegrationMethod by_piecewise_constants;
IntegrationMethod by_substitution;
IntegrationMethod by_trigonometric_substitution;
IntegrationMethod by_euler_substitution;
IntegrationMethod by_chebyshev_substitution;
IntegrationMethod by_parts;
IntegrationMethod by_risch_norman;
IntegrationMethod by_polylogarithms;
IntegrationMethod by_fresnel_integrals;
IntegrationMethod by_incomplete_gamma;
IntegrationMethod by_elliptic_integrals;
IntegrationMethod by_hypergeometric;

// How the slope of a candidate compares with the integrand at the sample points.
struct SlopeReport {
  int right = 0;
  int off_by_a_unit = 0;  // Right but for a factor of modulus 1.
  int wrong = 0;
  bool only_where_real = false;  // It is wrong somewhere that the integrand is not real.
};
SlopeReport compare_slopes(const Expr& f, const Expr& x, const Expr& candidate, const Substitution& parameters,
                           bool stop_at_wrong, const Scope& scope);

// Shared by the methods.
Exprs radicals_of(const Expr& e, const Expr& x);  // Fractional powers of what holds x, inner ones first.
Expr with_base_e(const Expr& f, const Expr& x);
Expr logarithmic_derivative(const Expr& e, const Expr& x);
Expr cancel_everywhere(const Expr& e);  // Also under roots and inside functions.

}  // namespace reckon
