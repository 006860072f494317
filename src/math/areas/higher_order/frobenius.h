// Series solutions of a linear equation at a regular singular point, where h is the distance from it.
#pragma once

#include "math/areas/higher_order/laurent_series.h"
#include "math/term/scope.h"

namespace reckon {

// h^exponent times the sum of h^m*log(h)^j*terms[m][j].
struct FrobeniusSeries {
  Expr exponent;
  std::vector<Exprs> terms;
};

struct FrobeniusSolutions {
  std::vector<FrobeniusSeries> basis;
  std::optional<FrobeniusSeries> forced;
  Exprs conditions;  // Exponents with parameters do not differ by whole numbers.
};

// For the monic operator with the coefficients c. Each series has `count` terms. Fails as `unable` at an irregular
// point.
FrobeniusSolutions frobenius_solutions(const std::vector<LaurentSeries>& c, const LaurentSeries& forcing, long count,
                                       const Scope& scope);

}  // namespace reckon
