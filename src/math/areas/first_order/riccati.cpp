// y' = c0 + c1*y + c2*y^2 becomes u'' - (c1 + c2'/c2)*u' + c0*c2*u = 0 with y = -u'/(c2*u). For two solutions of that,
// the ratio of their u' + c2*y*u is a first integral. With one solution known, y less that has Bernoulli's equation.
#include "math/areas/first_order/search.h"
#include "math/areas/first_order/shapes.h"
#include "math/areas/higher_order/second_order.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon::first_order {
namespace {

// The derivatives of Airy's functions have no names, and those of this basis are far shorter.
Expr without_airy_functions(const Expr& u, const Expr& x) {
  const Expr plain = rewrite_up(u, [](const Expr& e) {
    if (!e.is_among("airyai airybi")) return e;
    const Expr z = factored(e[0]);
    return formula(e.is_call("airyai") ? "hyper([], [2/3], u^3/9)" : "u*hyper([], [4/3], u^3/9)", {z});
  });
  return split_free_factor(plain, x).second;
}

// The derivative of a Bessel function holds the orders on both sides of its own, and one of them is enough.
Expr slope_of_solution(const Expr& u, const Expr& x) {
  Substitution raising;
  Substitution lowering;
  for (const Expr& e : parts_where(u, [](const Expr& p) { return p.is_among("besselj bessely besseli besselk"); })) {
    const Expr above = call(e.name(), {e[0] + 1, e[1]});
    const Expr below = call(e.name(), {e[0] - 1, e[1]});
    if (!above.is_call(e.head()) || !below.is_call(e.head()) || above == below) continue;
    const Expr middle = (e.is_call("besselk") ? -2 : 2) * e[0] / e[1] * e;
    const int sign = e.is_among("besselj bessely") ? -1 : 1;
    raising[below] = middle + sign * above;
    lowering[above] = sign * (below - middle);
  }
  const Expr slope = derivative(u, x);
  return raising.empty() ? slope : lighter(factored(substitute(slope, raising)), factored(substitute(slope, lowering)));
}

}  // namespace

std::optional<Expr> by_riccati(const SlopeField& field, FieldSearch& search) {
  const Expr& x = field.x;
  const Exprs c = polynomial_slope(field);
  if (c.size() != 3) return std::nullopt;
  Exprs known = simple_solutions(field);
  for (const Expr& line : known.empty() ? invariant_curves(field, 1) : Exprs()) {
    if (const auto parts = slope_and_offset(line, field.y)) known.push_back(-parts->second / parts->first);
  }
  if (!known.empty()) {
    const Expr slope = (c[1] + 2 * c[2] * known[0]) * field.y + c[2] * pow(field.y, 2);
    if (const auto found = unless_refused([&] { return by_bernoulli({-slope, 1, x, field.y}, search); }))
      return substitute(*found, field.y, field.y - known[0]);
  }
  const auto start = search.start.contains(x) ? std::optional(search.start.at(x)) : std::nullopt;
  const Exprs basis =
      second_order_basis(factored(-c[1] - derivative(c[2], x) / c[2]), factored(c[0] * c[2]), x, search.scope, start);
  if (basis.size() != 2) return std::nullopt;
  const Exprs sides = mapped(basis, [&](const Expr& solution) {
    const Expr u = without_airy_functions(solution, x);
    return slope_of_solution(u, x) + c[2] * field.y * u;
  });
  return sides[0] / sides[1];
}

}  // namespace reckon::first_order
