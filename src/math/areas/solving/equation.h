// The real solutions of one equation in one unknown, as other areas use them. zero_set.h has their conditions too.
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

// The numerator of f, with t in place of one of its ring's generators.
Expr with_symbol(const Expr& f, const Expr& kernel, const Expr& t);

// Exact zeros of f, each for some values of the parameters. Not complete if some part is out of reach.
Solutions candidate_solutions(const Expr& f, const Expr& x, const Scope& scope);

// The zeros of f from `low` to `high`, ends included: exact where that is possible, else decimals. On a finite range
// a periodic family is written out. With no parameters, the values rise. With some, a value may be a zero for some of
// their values only.
Solutions real_zeros(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Scope& scope);

// For a second route, and no proof: f has a value that cannot be told from 0, and no sample of its parameters differs.
bool seems_to_vanish_at(const Expr& f, const Substitution& values, const Scope& scope);
// The usual samples, and then each of their values far larger and far smaller.
std::vector<Substitution> samples_at_all_scales(const Exprs& symbols, const Scope& scope);

// The places strictly between the bounds where f may change form, rising. Those that depend on parameters are left
// out, and make the result not complete.
Solutions break_points(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Scope& scope);
Expr point_between(const Expr& low, const Expr& high);  // A simple number, where the bounds are constants.

}  // namespace reckon
