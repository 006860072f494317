// Whether a candidate is an antiderivative: by the kernel, or else by difference quotients on the whole line.
#pragma once

#include "math/evidence/check.h"
#include "math/kernel/proof.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// A proof of has_some_value(e), if one of a few samples gives it.
std::optional<Proof> proof_of_some_value(const Expr& e, const Scope& scope);

// It has some value, and its derivative is f. The proof is {.parts = {proof_of_some_value(antiderivative)}}.
Expr is_antiderivative(const Expr& antiderivative, const Expr& x, const Expr& f);

// Compares the slope with the integrand wherever that is real; everywhere, if it is real nowhere. Its conditions
// keep to the side of a base or of a hinge on which alone the slope is seen to be right.
Check check_antiderivative(const Expr& f, const Expr& x, const Expr& antiderivative, const Scope& scope);

// The same for one integrand, remembering what has passed, so that the search and the op's test need not both pay.
class SlopeChecks {
 public:
  SlopeChecks(Expr f, Expr x, const Scope& scope) : f(std::move(f)), x(std::move(x)), scope(scope) {}

  const Expr f;
  const Expr x;
  const Scope& scope;

  Check check(const Expr& antiderivative);
  bool has_passed_by_samples_alone(const Expr& antiderivative) const;

 private:
  std::map<Expr, Check> passed_;
};

// How the slope of a candidate compares with the integrand at the sample points.
struct SlopeReport {
  int right = 0;
  int off_by_a_unit = 0;  // Right but for a factor of modulus 1.
  int wrong = 0;
  bool only_where_real = false;  // It is wrong somewhere that the integrand is not real.
};
SlopeReport compare_slopes(const Expr& f, const Expr& x, const Expr& candidate, const Substitution& parameters,
                           bool stop_at_wrong, const Scope& scope);

}  // namespace reckon
