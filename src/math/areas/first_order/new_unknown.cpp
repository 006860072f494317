// Where y stands in the equation only through one function u of it, such as y^2, exp(y) or tan(y), the equation for u
// may be of a kind that the equation for y is not.
#include "math/areas/first_order/search.h"
#include "math/areas/first_order/shapes.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"

namespace reckon::first_order {
namespace {

using Change = std::pair<Expr, Expr>;  // u as a formula in y, and y as one in u.

std::vector<Change> changes_for(const SlopeField& field, const Expr& u) {
  const Expr& y = field.y;
  std::vector<Change> changes;
  const auto [above, below] = numerator_and_denominator(field.slope() / y);
  const Ring ring({above, below});
  for (const Expr& g : ring.generators()) {
    if (!contains(g, y) || contains(g, field.x)) continue;
    if (g.is_exp() && !contains(g[1] / y, y)) changes.emplace_back(g, log(u) * y / g[1]);
    if (g.is_call("log") && g[0] == y) changes.emplace_back(g, exp(u));
    if (g.is(Kind::pow) && g[0] == y && g[1].is_number()) changes.emplace_back(g, pow(u, 1 / g[1]));
    if (!g.is_among(kCircular) || contains(g[0] / y, y) || !changes.empty()) continue;
    for (const std::string name : {"tan", "sin", "cos"}) changes.emplace_back(call(name, {y}), call("a" + name, {u}));
  }
  Integer step = 0;
  for (const Expr& side : {above, below}) {
    for (const auto& entry : collect_terms(side, {y})) {
      const auto [base, exponent] = base_and_exponent(entry.first);
      if (entry.first != 1) step = gcd(step, base == y && exponent.is_integer() ? exponent.integer() : Integer(1));
    }
  }
  if (step > 1) changes.emplace_back(pow(y, step), pow(u, Rational(1, step)));
  return changes;
}

}  // namespace

std::optional<Expr> by_new_unknown(const SlopeField& field, FieldSearch& search) {
  const Expr u = fresh_symbol(kPositive);
  for (const auto& [new_y, old_y] : changes_for(field, u)) {
    const Expr rate = substitute(field.slope() * derivative(new_y, field.y), field.y, old_y);
    const auto [above, below] = numerator_and_denominator(has_call(new_y, kCircular) ? expand_angles(rate) : rate);
    if (!is_polynomial(above, u) || !is_polynomial(below, u)) continue;
    if (const auto found = search.first_integral({-above, below, field.x, u})) return substitute(*found, u, new_y);
  }
  return std::nullopt;
}

}  // namespace reckon::first_order
