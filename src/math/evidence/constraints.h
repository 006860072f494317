// What the assumptions ask of a choice of values. No draw meets an equation by chance, so each is solved for a symbol.
#pragma once

#include "math/term/scope.h"
#include "math/term/walk.h"

namespace reckon {

// Those that a formula of modest size gives, and that are seen to have the facts of x.
Exprs exact_roots_in(const Expr& polynomial, const Expr& x);

class Constraints {
 public:
  Constraints(Exprs symbols, const Scope& scope);

  // Those that were given, and then each that a chain of assumptions ties to them.
  const Exprs& symbols() const { return symbols_; }
  // The symbols in which an equation is linear, as formulas in the others.
  const Substitution& solved() const { return solved_; }
  bool needs_roots() const { return !unsolved_.empty(); }
  // Changes some of the values, one for each of symbols(), so that the equations hold where they can be solved. `turn`
  // picks among the symbols and the roots. Whether the result is allowed is for the caller to ask.
  Substitution settled(Substitution values, size_t turn) const;

 private:
  void eliminate(const Expr& gap);

  Exprs symbols_;
  Substitution solved_;
  Exprs unsolved_;  // Each must vanish.
};

}  // namespace reckon
