// Lie's method. The flow with the velocity (xi, eta) takes solutions of y' = f to solutions if
//   eta_x + (eta_y - xi_x)*f - xi_y*f^2 - xi*f_x - eta*f_y = 0,
// which is linear in xi and eta. Then 1/(xi*m + eta*n) is an integrating factor, and the equation separates in
// coordinates that make the flow a shift. Scalings about a point, with any weights, and shifts along a line are the
// affine flows: they give the homogeneous equations and their kin.
#include "math/areas/first_order/probes.h"
#include "math/areas/first_order/search.h"
#include "math/areas/first_order/shapes.h"
#include "math/arith/polynomial.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon::first_order {
namespace {

constexpr long kDegreeOfSymmetry = 3;
constexpr size_t kMostKernelsInSymmetry = 3;  // Each adds ten columns.

// Where xi is free of y and eta is linear in y, the flow keeps z = y/stretch - shift, and takes the time of dx/xi.
std::optional<Expr> by_straightening(const SlopeField& field, const Expr& xi, const Expr& eta, FieldSearch& search) {
  const Expr& x = field.x;
  const Expr& y = field.y;
  std::optional<Exprs> c = coefficients(eta, y);
  if (xi == 0 || contains(xi, y) || !c || c->size() > 2) return std::nullopt;
  c->resize(2);
  const Expr stretch = search.exp_of_integral(factored((*c)[1] / xi), x);
  const Expr shift = search.integral(factored((*c)[0] / (xi * stretch)), x);
  const Expr z = fresh_symbol();
  const Expr old_y = stretch * z + factored(stretch * shift);
  // A root of x^2 has become abs(x), where the other roots are taken apart as if x were positive.
  const auto split = [&](const Expr& e, const Expr& other) {
    return with_split_powers(has_call(field.slope(), "abs") ? e : substitute(e, abs(x), x), x, other);
  };
  const Expr rate = freed_of(split(substitute((xi * field.slope() - eta) / stretch, y, old_y), z), x);
  // An arcsine would keep the sign of x that was taken out of the root.
  const Expr time = rewrite_up(search.integral(factored(1 / rate), z), [&stretch](const Expr& e) {
    return e.is_call("asin") && stretch != 1 ? formula("atan(u/sqrt(1 - u^2))", e.args()) : e;
  });
  const Expr invariant = (y - factored(stretch * shift)) / stretch;
  return split(substitute(time, z, invariant), y) - search.integral(1 / xi, x);
}

// Each shape is tried in xi and in eta.
std::optional<Expr> with_symmetry_from(const Exprs& shapes, const SlopeField& field, FieldSearch& search) {
  const Expr& x = field.x;
  const Expr& y = field.y;
  const Expr slope = field.slope();
  const Expr f = fresh_symbol();
  const Expr f_x = fresh_symbol();
  const Expr f_y = fresh_symbol();
  Ansatz ansatz{{}, {{f, slope}, {f_x, derivative(slope, x)}, {f_y, derivative(slope, y)}}, x, y};
  Exprs in_xi;
  Exprs in_eta;
  for (const Expr& shape : shapes) {
    const Expr rate = derivative(shape, x) + f * derivative(shape, y);
    ansatz.columns.insert(ansatz.columns.end(), {rate - shape * f_y, -f * rate - shape * f_x});
    in_xi.insert(in_xi.end(), {0, shape});
    in_eta.insert(in_eta.end(), {shape, 0});
  }
  return from_dependence(ansatz, search.scope, [&](const Exprs& weights) -> std::optional<Expr> {
    const Expr xi = combination(weights, in_xi);
    const Expr eta = combination(weights, in_eta);
    // A flow along the solutions says nothing.
    if (search.has_given_up() || seems_zero(eta - xi * slope)) return std::nullopt;
    return with_symmetry(field, factored(xi), factored(eta), search);
  });
}

}  // namespace

std::optional<Expr> with_symmetry(const SlopeField& field, const Expr& xi, const Expr& eta, FieldSearch& search) {
  if (auto found = by_straightening(field, xi, eta, search)) return found;
  if (auto found = by_straightening(field.swapped(), eta, xi, search)) return found;
  return potential(field, 1 / factored(xi * field.m + eta * field.n), search);
}

std::optional<Expr> by_affine_symmetry(const SlopeField& field, FieldSearch& search) {
  return with_symmetry_from(monomials_up_to(1, field.x, field.y), field, search);
}

std::optional<Expr> by_patterned_symmetry(const SlopeField& field, FieldSearch& search) {
  const Expr& x = field.x;
  const Expr& y = field.y;
  Exprs shapes = monomials_up_to(kDegreeOfSymmetry, x, y);
  shapes.insert(shapes.end(), {1 / x, 1 / y, y / x, x / y, y / (x * x), x / (y * y)});
  Exprs kernels = kernels_of(field);
  if (kernels.size() > kMostKernelsInSymmetry) kernels.resize(kMostKernelsInSymmetry);
  for (const Expr& k : kernels) shapes.insert(shapes.end(), {k, x * k, y * k, 1 / k, (contains(k, y) ? x : y) / k});
  return with_symmetry_from(shapes, field, search);
}

}  // namespace reckon::first_order
