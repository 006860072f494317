// Powers times exponentials, whose integrals against any wave have closed forms.
#pragma once

#include "math/term/walk.h"

namespace reckon {

// coefficient * x^power * exp(rate*x) * rest
struct ExponentialTerm {
  ExponentialTerm(const Expr& term, const Expr& x);

  bool is_plain() const { return rest == 1 && power.small_integer().value_or(-1) >= 0; }
  // An antiderivative of the term times exp(-damping*x), at a place. It must be plain.
  Expr antiderivative_at(const Expr& place, const Expr& damping) const;

  Expr coefficient = 1;
  Expr power;
  Expr rate;
  Expr rest = 1;
};

// The terms of f, multiplied out, with each wave in x as exponentials. Denominators keep their factors.
std::vector<ExponentialTerm> exponential_terms(const Expr& f, const Expr& x);

}  // namespace reckon
