// Local minima in doubles, by Newton's method on the augmented Lagrangian. They are only proposals.
#pragma once

#include "math/areas/optimisation/doubles.h"
#include "math/areas/optimisation/problem.h"

namespace reckon {

struct Valley {
  Doubles place;
  double value;
  Exprs tight;             // The constraints that hold as equations there, those that press hardest first.
  bool runs_away = false;  // The cost was still falling, very far out.
};

// Under relations other than !=. A strict one is taken with its boundary.
class Descent {
 public:
  Descent(const Expr& cost, const Exprs& variables, Exprs relations);

  std::pair<double, double> breach_and_cost(const Doubles& place);  // Infinite where a term is not real.
  // Nothing if it reaches no point that meets the constraints. The pinned variables keep their values.
  std::optional<Valley> from(Doubles place, const std::vector<bool>& pinned);

 private:
  struct Slopes {  // Of one term: where its derivatives that are not 0 stand among the compiled terms.
    std::vector<std::pair<size_t, size_t>> first;
    std::vector<std::tuple<size_t, size_t, size_t>> second;
  };
  Exprs with_derivatives(const Expr& cost, const Exprs& variables);
  double pull_of(size_t relation, double margin) const;
  double merit(const Doubles& place);
  void weigh(const Doubles& place, double stiffness);
  std::optional<Doubles> newton_step(const Doubles& place);
  void settle(Doubles& place);
  double breach(const Doubles& place);
  bool leans_on_breach(Doubles place);
  Valley valley_at(const Doubles& place);

  Exprs relations_;
  std::vector<Slopes> slopes_;  // Of the cost, and then of each relation's margin.
  DoubleTerms terms_;
  std::vector<bool> pinned_;
  Doubles multipliers_;
  Doubles penalties_;
  Doubles spans_;  // By how much each margin changes over the size of the place.
};

Expr by_absolute_values(const Expr& e);  // min and max, written with abs.

}  // namespace reckon
