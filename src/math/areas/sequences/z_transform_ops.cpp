#include "math/areas/sequences/ops.h"

#include "math/areas/sequences/z_transform.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

Fate fate_at_each_index(const ZTransform& q, const Expr& condition) {
  const Expr there = substitute(condition, q.n, fresh_symbol(kInteger | kNonnegative));
  return decide(there) == true ? Fate::discharged : Fate::unmet;
}

Fate fate_far_out(const InverseZTransform& q, const Expr& condition) {
  const Expr far = fresh_symbol(kPositive);
  return fate_near(substitute(condition, q.z, far), far, infinity(), -1, q.scope);
}

}  // namespace

std::vector<Op> z_transform_ops() {
  return {
      declare<ZTransform>({
          .name = "z_transform",
          .doc = "The sum of expr/z^n from n = 0 on. The conditions are its region of convergence. Here heaviside(n) "
                 "or u(n) is the unit step, 1 at 0 too, and dirac(n) or delta(n) the unit impulse.",
          .examples = {{"z_transform(n*2^n, n, z)", "2*z/(z - 2)^2"},
                       {"z_transform(heaviside(n - 3), n, z)", "1/(z^2*(z - 1))"}},
          .keywords = "ztransform ztrans roc unilateral ; discrete time signal sequence sampled region convergence",
          .methods = {by_z_transform_rules},
          .test = test_z_transform,
          .fate = fate_at_each_index,
      }),
      declare<InverseZTransform>({
          .name = "inverse_z_transform",
          .doc = "The sequence from n = 0 on that has this one-sided Z-transform. Impulses and delays give piecewise.",
          .examples = {{"inverse_z_transform(z/((z - 1)*(z - 2)), z, n)", "2^n - 1"},
                       {"inverse_z_transform(1/(z - 3), z, n)", "piecewise(n = 0, 0, 3^(n - 1))"}},
          .keywords = "iztrans InverseZTransform residuez ; impulse response transfer function digital filter causal",
          .methods = {by_series_at_infinity},
          .statement = is_inverse_z_transform,
          .test = test_inverse_z_transform,
          .fate = fate_far_out,
      }),
  };
}

}  // namespace reckon
