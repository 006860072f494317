// Gives values to symbols and formulas to unknowns, all at once.
#pragma once

#include "math/term/walk.h"

namespace reckon {

struct Interpretation {
  Substitution values;
  // Each key is an unknown at different symbols, as g(x, y) or a_k. It reaches each use and derivative of that unknown.
  // A formula that is differentiated is taken to be smooth.
  Substitution formulas = {};

  // The bounds of a sum go in first, and then each term is built from its values, so that no pole cancels unseen.
  Expr of(const Expr& e) const;
  const Substitution::value_type* formula_for(const Expr& use) const;
};

bool is_pattern(const Expr& e);  // It can be such a key.

}  // namespace reckon
