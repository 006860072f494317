// Encloses a stationary point that has no short formula, with its multipliers, by Krawczyk's test.
#pragma once

#include "math/areas/optimisation/descent.h"
#include "math/arith/enclose.h"

namespace reckon {

struct StationaryPoint {
  std::vector<Ball> place;  // It holds a solution of Lagrange's equations, which fails no other constraint.
  Ball value;
  // The cost less the weighted margins, with multipliers rounded to the precision. Where the constraints hold, it is no
  // more than the cost.
  Expr lagrangian;
  Exprs exact;  // The variables that a constraint fixes have their values here, and the others stand for themselves.
};

// At the precision in force. Nothing if the point is not isolated, or a constraint pulls the wrong way.
std::optional<StationaryPoint> enclose_stationary(const CostProblem& p, const Valley& valley);
long bits_of_stationary(const CostProblem& p);  // Enough for the digits that are asked, and to compare close values.

Valley valley_around(const CostProblem& p, const Exprs& place);  // Of an answer, with the constraints that seem tight.

}  // namespace reckon
