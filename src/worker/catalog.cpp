#include "worker/catalog.h"

#include "math/areas/algebra/ops.h"
#include "math/areas/claims/ops.h"
#include "math/areas/derivatives/ops.h"
#include "math/areas/discrete/ops.h"
#include "math/areas/distributions/ops.h"
#include "math/areas/finance/ops.h"
#include "math/areas/fitting/ops.h"
#include "math/areas/function_equations/ops.h"
#include "math/areas/functions/ops.h"
#include "math/areas/graphs/ops.h"
#include "math/areas/inference/ops.h"
#include "math/areas/integers/ops.h"
#include "math/areas/integrals/ops.h"
#include "math/areas/limits/ops.h"
#include "math/areas/linear_algebra/ops.h"
#include "math/areas/numbers/ops.h"
#include "math/areas/numerical/ops.h"
#include "math/areas/optimisation/ops.h"
#include "math/areas/pictures/ops.h"
#include "math/areas/sequences/ops.h"
#include "math/areas/solving/ops.h"
#include "math/areas/statistics/ops.h"
#include "math/areas/sums/ops.h"
#include "math/areas/transforms/ops.h"
#include "math/areas/units/ops.h"
#include "math/programs/builtins.h"

namespace reckon {

const Catalog& catalog() {
  static const Catalog all = [] {
    Catalog ops;
    ops.add("Numbers", number_ops());
    for (const auto part : {prime_ops, modular_ops}) ops.add("Integers", part());
    ops.add("Counting", counting_ops());
    ops.add("Discrete mathematics", discrete_ops());
    for (const auto part : {algebra_ops, polynomial_ops, function_form_ops, orthogonal_polynomial_ops})
      ops.add("Algebra", part());
    ops.add("Solving", solving_ops());
    for (const auto part : {derivative_ops, integral_ops, numerical_integral_ops, limit_ops, sum_ops})
      ops.add("Calculus", part());
    for (const auto part : {transform_ops, fourier_ops, z_transform_ops}) ops.add("Transforms", part());
    ops.add("Optimisation", optimisation_ops());
    ops.add("Equations in functions", function_equation_ops());
    ops.add("Sequences", sequence_ops());
    ops.add("Numerical solutions", numerical_solution_ops());
    for (const auto part : {matrix_ops, eigen_ops, decomposition_ops, subspace_ops}) ops.add("Linear algebra", part());
    for (const auto part : {statistics_ops, distribution_ops, random_variable_ops, inference_ops, fitting_ops})
      ops.add("Statistics", part());
    ops.add("Units", unit_ops());
    ops.add("Finance", finance_ops());
    ops.add("Programs", programs::builtin_ops());
    ops.add("Claims", claim_ops());
    for (const auto part : {graph_walk_ops, graph_optimum_ops, graph_structure_ops}) ops.add("Graphs", part());
    for (const auto part : {picture_ops, field_picture_ops, graph_picture_ops}) ops.add("Pictures", part());
    return ops;
  }();
  return all;
}

}  // namespace reckon
