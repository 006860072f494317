// Finite jumps, which a derivative does not see.
#pragma once

#include "math/term/effort.h"
#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

struct Jumps {
  Exprs places = {};  // At which it surely steps. One may hold period_count().
  Exprs sizes = {};
  bool complete = true;  // It steps nowhere else, though it may have poles.
  bool are_ruled_out() const { return complete && places.empty(); }
  std::optional<Expr> example(const Scope& scope) const;  // A single place, from the first members of a family.
};

Expr stepping_parts(const Expr& e, const Expr& x);  // A list of the parts that may step, to judge by their shape.
Jumps jumps_of(const Expr& e, const Expr& x, const Scope& scope, Effort effort = kBrief);

// Adds steps that cancel an antiderivative's jumps at the steps and kinks of its integrand, if those can be listed.
Expr made_continuous(const Expr& antiderivative, const Expr& f, const Expr& x, const Scope& scope);

}  // namespace reckon
