#include "math/areas/integrals/ops.h"
#include "math/areas/integrals/transforms.h"

namespace reckon {

std::vector<Op> transform_ops() {
  return {
      declare<Laplace>({
          .name = "laplace",
          .doc = "The Laplace transform.",
          .examples = {{"laplace(sin(2*t), t, s)", "2/(s^2 + 4)"}},
          .methods = {forward_by_rules, forward_by_integration, forward_by_divergence, forward_by_antiderivative,
                      forward_by_giac},
          .test = test_forward,
      }),
      declare<InverseLaplace>({
          .name = "inverse_laplace",
          .doc = "The inverse Laplace transform. A delay gives heaviside.",
          .examples = {{"inverse_laplace(1/(s + 3)^2, s, t)", "t*exp(-3*t)"}},
          .methods = {backward_by_residues, backward_by_giac},
          .test = test_backward,
      }),
  };
}

}  // namespace reckon
