// Newton's method for the spline that meets the equations at its nodes, is continuous, and meets the conditions.
#pragma once

#include "math/areas/numerical/field.h"
#include "math/areas/numerical/linked_values.h"
#include "math/areas/numerical/spline.h"

namespace reckon::ode {

class Collocation {
 public:
  explicit Collocation(Field& field);

  // From a guess, on its mesh. A `noisy` solution has the equations disturbed by as much as rounding could.
  std::optional<Spline> solve(Spline guess, bool noisy);
  // The change of the values that would close these gaps: for each interval, another method's value at its end, less
  // the spline's.
  std::vector<Vector> change_for_gaps(const Spline& spline, const std::vector<Vector>& gaps);

  const bool is_linear;
  Real strength = 1;  // A factor on f. A small one has the effect of a short range.
  Vector shifts;      // Of the right sides of the conditions.

 private:
  struct Linearised {
    std::vector<Link> links;
    std::vector<Vector> responses;  // The changes of an interval's slopes: for each state's change, then for none.
  };

  Ties ties_at(const Spline& spline);
  Vector defects_on(const Spline& spline, size_t interval, std::vector<Vector>* jacobians);
  Real misfit_of(const Spline& spline);
  Linearised linearise(const Spline& spline);
  std::optional<Spline> newton_change(const Spline& spline);

  Field& field_;
  FloatFormulas conditions_;
  std::vector<FloatFormulas::Slot> gaps_;
  std::vector<FloatFormulas::Slot> gradients_;  // Row by row.
  bool noisy_ = false;
};

}  // namespace reckon::ode
