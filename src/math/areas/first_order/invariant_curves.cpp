// A curve w = 0 is invariant if it is made of solutions, so that w divides its own derivative D(w) along them. If w is
// a combination of some monomials, it then divides the determinant of their repeated derivatives, which is called
// extactic. So the curves of a low degree are found by factoring, with no equations to solve.
#include "math/areas/first_order/search.h"
#include "math/areas/first_order/shapes.h"
#include "math/arith/attempt.h"
#include "math/arith/bareiss.h"
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"

namespace reckon::first_order {
namespace {

constexpr long kLongestMinor = 3000;  // In terms. A product of two is not metered until it is done.

Exprs extactic_curves(const Expr& above, const Expr& below, const Expr& x, const Expr& y, long degree) {
  const Ring ring({above, below, x, y});
  const Poly one(ring, 1);
  const std::array<std::pair<Poly, size_t>, 2> velocity = {std::pair(ring.ratio(below).above, *ring.index_of(x)),
                                                           std::pair(ring.ratio(above).above, *ring.index_of(y))};
  const auto rate_of = [&](const Poly& w) {
    Poly total(ring);
    for (const auto& [speed, index] : velocity) {
      Poly slope(ring);
      fmpq_mpoly_derivative(slope, w, static_cast<slong>(index), ring.ctx());
      total = total + speed * slope;
    }
    return total;
  };
  const Exprs monomials = monomials_up_to(degree, x, y);
  std::vector<std::vector<Poly>> rows(monomials.size() - 1);
  for (size_t j = 1; j < monomials.size(); ++j) {
    Poly entry = ring.ratio(monomials[j]).above;
    for (std::vector<Poly>& row : rows) row.push_back(entry = rate_of(entry));
  }
  const auto [rank, extactic] = bareiss(rows, one, [](const Poly& entry) {
    if (entry.length() > kLongestMinor) fail(Fault::too_large, "A minor is too long.");
    return !entry.is_zero();
  });
  Exprs curves;
  if (rank < rows.size()) return curves;
  for (const auto& entry : gcd(extactic, rate_of(extactic)).factors().second) {
    const Poly& w = entry.first;
    const Expr curve = w.to_expr();
    if ((contains(curve, x) || contains(curve, y)) && !gcd(w, rate_of(w)).is_constant()) curves.push_back(curve);
  }
  return curves;
}

// Shapes that the coefficients show, and those at which two terms of the equation are of one size.
std::set<Expr> shapes_of_solutions(const SlopeField& field, const Exprs& c) {
  const Expr& x = field.x;
  Exprs shapes = {1, x, 1 / x};
  for (const Expr& kernel : kernels_of(field)) {
    shapes.insert(shapes.end(), {kernel, 1 / kernel});
    if (kernel.is_among(kCircular))
      shapes.insert(shapes.end(), {call("tan", kernel.args()), call("cot", kernel.args())});
  }
  for (size_t i = 0; i + 1 < c.size(); ++i) {
    if (c[i] != 0 && c[i + 1] != 0) shapes.push_back(factored(c[i] / c[i + 1]));
  }
  shapes.insert(shapes.end(), {1 / c.back(), 1 / (x * c.back()), factored(derivative(c.back(), x) / pow(c.back(), 2))});
  std::set<Expr> distinct;
  for (const Expr& shape : shapes) distinct.insert(split_free_factor(shape, x).second);
  return distinct;
}

}  // namespace

Exprs invariant_curves(const SlopeField& field, long degree) {
  if (!kernels_of(field).empty()) return {};
  const std::optional<Expr> curves = attempt(kGlance, [&] {
    const auto [above, below] = numerator_and_denominator(field.slope());
    return list(extactic_curves(above, below, field.x, field.y, degree));
  });
  return curves ? curves->args() : Exprs();
}

Exprs simple_solutions(const SlopeField& field) {
  const Exprs c = polynomial_slope(field);
  if (c.size() < 3 || c[0] == 0) return {};
  const Expr scale = fresh_symbol();
  Exprs solutions;
  for (const Expr& shape : shapes_of_solutions(field, c)) {
    const Expr residue = scale * derivative(shape, field.x) - from_coefficients(c, scale * shape);
    Expr common = 0;
    for (const auto& entry : collect_terms(numerator_and_denominator(in_normal_waves(residue)).first, {field.x})) {
      common = polynomial_gcd(common, entry.second);
      if (!contains(common, scale)) break;
    }
    if (!contains(common, scale)) continue;
    for (const auto& entry : factorization(common).factors) {
      if (const auto line = slope_and_offset(entry.first, scale))
        solutions.push_back(factored(-line->second / line->first) * shape);
    }
  }
  return solutions;
}

}  // namespace reckon::first_order
