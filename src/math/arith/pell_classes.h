// The solutions of x^2 - d*y^2 = n, for a positive d that is no square and an n that is not 0. Multiplying x +
// y*sqrt(d) by a unit leads from one to another, and they fall into finitely many such classes.
#pragma once

#include "math/term/expr.h"

namespace reckon {

using WholePair = std::pair<Integer, Integer>;

// Signs are dropped, since the equation does not see them.
struct PellClasses {
  WholePair unit;                // The least solution for n = 1 that has y > 0.
  std::vector<WholePair> seeds;  // At least one from each class.
};

PellClasses pell_classes_by_pari(const Integer& d, const Integer& n);
PellClasses pell_classes_by_fractions(const Integer& d, long n);  // It shares no step with PARI's.

}  // namespace reckon
