#include "math/areas/solving/conics.h"

#include <cmath>
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"

namespace reckon {

// It is minus the value at the centre, where both slopes of the terms up to degree 2 vanish.
Expr constant_completing_product(const Expr& f, const Exprs& unknowns) {
  std::map<Expr, Expr> terms = collect_terms(f, unknowns);
  if (unknowns.size() != 2) return -terms[1];
  const Expr& x = unknowns[0];
  const Expr& y = unknowns[1];
  const Expr a = terms[x * x];
  const Expr b = terms[x * y];
  const Expr c = terms[y * y];
  const Expr u = terms[x];
  const Expr v = terms[y];
  const Expr discriminant = b * b - 4 * a * c;
  return discriminant == 0 ? -terms[1] : (b * u * v - c * u * u - a * v * v) / discriminant - terms[1];
}

// For y to be real, its discriminant p*x^2 + q*x + r is not negative. With p < 0, x then lies between its roots.
double reach_of_ellipse(const Expr& f, const Expr& x, const Expr& y) {
  const Exprs in_y = coefficients(f, y).value_or(Exprs());
  if (in_y.size() != 3 || !in_y[2].is_number()) return HUGE_VAL;
  const Exprs in_x = coefficients(expand(in_y[1] * in_y[1] - 4 * in_y[2] * in_y[0]), x).value_or(Exprs());
  if (in_x.size() != 3 || !std::ranges::all_of(in_x, &Expr::is_number) || !in_x[2].known(kNegative)) return HUGE_VAL;
  return std::abs(to_double(in_x[1] / in_x[2])) + std::sqrt(std::abs(to_double(in_x[0] / in_x[2]))) + 1;
}

}  // namespace reckon
