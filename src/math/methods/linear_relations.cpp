#include "math/methods/linear_relations.h"

#include "math/arith/polynomial.h"
#include "math/methods/elimination.h"

namespace reckon {

Exprs without_denominators(const Exprs& c) {
  Expr common = 1;
  for (const Expr& each : c) common = common * numerator_and_denominator(each * common).second;
  return mapped(c, [&common](const Expr& each) { return cancel(each * common); });
}

std::vector<Exprs> cancelling_weights(const Exprs& sums, const Expr& x, const Scope& scope) {
  std::map<Expr, std::map<size_t, Expr>> rows = {{1, {}}};
  for (size_t j = 0; j < sums.size(); ++j) {
    for (const auto& [part, coefficient] : collect_terms(expand(sums[j]), {x})) rows[part][j] = coefficient;
  }
  Matrix system(rows.size(), sums.size());
  size_t i = 0;
  for (const auto& row : rows) {
    for (const auto& [j, coefficient] : row.second) system(i, j) = coefficient;
    ++i;
  }
  return null_space(system, scope);
}

}  // namespace reckon
