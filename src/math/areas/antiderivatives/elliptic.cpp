// Legendre's integrals of the first and second kinds, from their circular and their biquadratic forms.
#include "math/areas/antiderivatives/search.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/trigonometry.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

// The base as a + b*sin(angle)^2, for an angle linear in x.
std::optional<Expr> of_circular(const Expr& base, const Expr& power, const Expr& x) {
  const auto one = in_one_angle(base, x);
  if (!one || contains(one->form, x)) return std::nullopt;
  const Expr square = fresh_symbol(kPositive);
  const std::array<std::pair<Expr, Substitution>, 4> choices = {{
      {one->angle, {{one->sine, sqrt(square)}, {one->cosine, sqrt(1 - square)}}},
      {one->angle - pi() / 2, {{one->cosine, sqrt(square)}, {one->sine, sqrt(1 - square)}}},
      {one->angle / 2, {{one->cosine, 1 - 2 * square}}},
      {one->angle / 2 - pi() / 4, {{one->sine, 1 - 2 * square}}},
  }};
  for (const auto& [angle, values] : choices) {
    const Expr form = expand(substitute(one->form, values));
    const auto line =
        contains(form, one->sine) || contains(form, one->cosine) ? std::nullopt : slope_and_offset(form, square);
    if (!line || line->second == 0) continue;
    return pow(line->second, power) *
           call(power.value() > 0 ? "elliptic_e" : "elliptic_f", {angle, -line->first / line->second}) /
           derivative(angle, x);
  }
  return std::nullopt;
}

// 1/sqrt(c*(1 - x^2/p)*(1 - x^2/q)), by x = sqrt(p)*sin(angle).
std::optional<Expr> of_biquadratic(const Expr& f, const Expr& x, const Scope& scope) {
  const auto c = coefficients(cancel(1 / (f * f)), x);
  if (!c || c->size() != 5 || (*c)[1] != 0 || (*c)[3] != 0 || (*c)[0] == 0) return std::nullopt;
  const std::vector<Root> roots = polynomial_roots(from_coefficients({(*c)[0], (*c)[2], (*c)[4]}, x), x, scope);
  if (roots.size() != 2) return std::nullopt;
  const bool swap = !roots[0].value.known(kPositive) && roots[1].value.known(kPositive);
  const Exprs values = {x, roots[swap ? 1 : 0].value, roots[swap ? 0 : 1].value, f};
  return formula("p*sqrt(v)*sqrt(1 - u^2/v)*sqrt(1 - u^2/w)*elliptic_f(asin(u/sqrt(v)), v/w)", values);
}

}  // namespace

std::optional<Expr> by_elliptic_integrals(const Expr& f, const Expr& x, Search& search) {
  if (radicals_of(f, x).empty()) return std::nullopt;
  const auto [coefficient, g] = split_free_factor(f, x);
  const auto found = g.is(Kind::pow) && abs(g[1]) == rational(1, 2) ? of_circular(g[0], g[1], x) : std::nullopt;
  return search.offer(f, x, found ? coefficient * *found : of_biquadratic(f, x, search.scope));
}

}  // namespace reckon
