// The real solutions of one equation in one unknown.
#pragma once

#include "math/evidence/check.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct Solutions {
  Exprs values;          // May hold the whole-number parameter period_count().
  bool complete = true;  // No solution is missing.
  Exprs divisors = {};   // In the parameters, and taken to be nonzero.
};

const Expr& period_count();

// For a value that holds i and symbols: whether it is real on some whole region of them, as Cardano's roots can be.
bool is_often_real(const Expr& value, const Scope& scope);
// Its imaginary part, if that can be split off.
std::optional<Expr> imaginary_part_of(const Expr& value);

// The numerator of f, with t in place of one of its ring's generators.
Expr with_symbol(const Expr& f, const Expr& kernel, const Expr& t);

// Exact candidates for f = 0, among which some may be spurious. Not complete if some part is out of reach.
Solutions candidate_solutions(const Expr& f, const Expr& x, const Scope& scope);

// The zeros of f from `low` to `high`, ends included: exact where that is possible, else decimals. On a finite range
// a periodic family is written out. With no parameters, the values rise.
Solutions real_zeros(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Scope& scope);

// Whether f is defined and vanishes at these values: for some values of its parameters, if it has any.
Truth vanishes_at(const Expr& f, const Substitution& values, const Scope& scope);

// For values at which no sample made f vanish: whether it cannot, except where one of the `divisors` does. It adds
// those.
bool fails_in_general(const Expr& f, const Substitution& values, const Scope& scope, Exprs& divisors);
bool fails_somewhere(const Expr& residue, const Scope& scope);  // Some sample shows that it is not 0.
// The usual samples, and then each of their values far larger and far smaller.
std::vector<Substitution> samples_at_all_scales(const Exprs& symbols, const Scope& scope);

// log(x - 5) = log(2*x - 3) holds at -2 only by way of complex logarithms, which a real problem does not mean.
bool stays_real(const Expr& e, const Substitution& values);

// The places strictly between the bounds where f may change form, rising. Those that depend on parameters are left
// out, and make the result not complete.
Solutions break_points(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Scope& scope);
Expr point_between(const Expr& low, const Expr& high);  // A simple number, where the bounds are constants.

}  // namespace reckon
