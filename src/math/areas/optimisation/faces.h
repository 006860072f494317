// Exact stationary points. A face is where some constraints hold as equations. At a least point of one, the gradients
// of the cost and of those constraints are dependent. That needs no multiplier, and so holds at a singular point too.
#pragma once

#include "math/areas/optimisation/descent.h"
#include "math/arith/enclose.h"

namespace reckon {

struct Contestant {
  Exprs place;
  Ball value;  // At the sample of the parameters.
};

// Places that do not seem to fail a constraint, when the parameters have the values of the sample.
class FaceSolver {
 public:
  FaceSolver(const CostProblem& p, Substitution sample) : p_(p), sample_(std::move(sample)) {}

  // Short rational numbers close to the valley. Nothing says that they are stationary.
  std::vector<Contestant> guesses(const Valley& valley) const;
  // With a valley, it takes the sign of each abs from there, and the place on a curve of stationary points.
  std::vector<Contestant> on_face(const Exprs& tight, const Doubles& near) const;
  std::vector<Contestant> on_each_face() const;  // Nothing if there are too many.

 private:
  void admit(const Exprs& place, std::vector<Contestant>& found) const;

  const CostProblem& p_;
  Substitution sample_;
};

std::vector<Contestant> lowest_of(std::vector<Contestant> all);  // Those that tie, the plainest first.
Expr short_rational_near(double value, double tolerance);        // The tolerance is relative, beyond 1.

// The cost and the margins of the constraints, as the smooth formulas that they have beside the place. An abs whose
// argument vanishes there is 0, and adds an equation in front.
struct SmoothFace {
  SmoothFace(const Expr& cost, Exprs tight, const Point& near);
  Expr cost;
  Exprs tight;
  Exprs margins;
};

}  // namespace reckon
