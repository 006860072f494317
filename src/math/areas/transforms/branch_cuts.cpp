#include "math/areas/transforms/branch_cuts.h"

#include "math/areas/integrals/definite.h"
#include "math/areas/mellin/laurent.h"
#include "math/areas/mellin/products.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/methods/conjugate_roots.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

// Euler's integral for a line, and Poisson's integral of Bessel's functions for a quadratic.
std::optional<Expr> original_of_power(const Expr& f, const Expr& s, const Expr& t, CasePremises& premises) {
  const auto [base, power] = base_and_exponent(f);
  const Exprs c = coefficients(base, s).value_or(Exprs());
  if (contains(power, s) || c.size() < 2 || c.size() > 3) return std::nullopt;
  premises.need_positive(-power);
  premises.need_positive(c.back());
  if (c.size() == 2) return formula("v^u*w^(-u - 1)*exp(-p*w/v)/gamma(-u)", {power, c[1], t, c[0]});
  const Expr centre = -c[1] / (2 * c[2]);
  const Expr square = expand(c[0] / c[2] - pow(centre, 2));
  const int sign = premises.sign(square);
  if (sign == 0) return std::nullopt;
  const Expr rate = sqrt(sign * square);
  const Expr order = -power - rational(1, 2);
  return pow(c[2], power) * exp(centre * t) * call(sign > 0 ? "besselj" : "besseli", {order, rate * t}) *
         formula("sqrt(pi)*(u/(2*v))^w/gamma(w + 1/2)", {t, rate, order});
}

// Of exp(-k*r)*r^m, where r is the root of s. Each derivative by k brings a factor -r.
std::optional<Expr> original_of_diffusion(const Expr& f, const Expr& r, const Expr& t, CasePremises& premises) {
  constexpr long kLowestPower = -3;   // That of the formula below.
  constexpr long kHighestPower = 20;  // Each one more is a longer polynomial of Hermite.
  const Expr rate = cancel(derivative(f, r) / f);
  const Expr depth = -substitute(derivative(expand(rate * r), r), r, 1);
  const long power = expand((rate + depth) * r).small_integer().value_or(kLowestPower - 1);
  if (depth == 0 || power < kLowestPower || power > kHighestPower) return std::nullopt;
  premises.need_positive(depth);
  const Expr k = fresh_symbol(kPositive);
  const Expr lowest = formula("2*sqrt(v/pi)*exp(-u^2/(4*v)) - u*erfc(u/(2*sqrt(v)))", {k, t});
  return substitute(f, r, 1) * exp(depth) * pow(-1, power - kLowestPower) *
         substitute(expand(derivative(lowest, k, power - kLowestPower)), k, depth);
}

// The kernel is the original of 1/(sqrt(s) - r), so its residues against a proper ratio in r add up to that ratio's.
std::optional<Expr> original_of_ratio_in_root(const Expr& f, const Expr& r, const Expr& t, const Scope& scope) {
  const auto [above, below] = numerator_and_denominator(cancel(f));
  if (divide(above, below, r).first != 0) return std::nullopt;
  const Expr kernel = formula("1/sqrt(pi*v) + u*exp(u^2*v)*(1 + erf(u*sqrt(v)))", {r, t});
  const std::vector<Root> poles = roots_showing_i(below, r, scope);
  Exprs residues;
  for (const Root& pole : poles) residues.push_back(residue_at(above * kernel, below, poles, pole, r));
  return add(residues);
}

}  // namespace

std::optional<Expr> original_of_root(const Expr& term, const Expr& s, const Expr& t, CasePremises& premises) {
  const auto [coefficient, f] = split_free_factor(term, s);
  if (const auto original = original_of_power(f, s, t, premises)) return coefficient * *original;
  const Exprs roots =
      parts_where(f, [&s](const Expr& e) { return e.is(Kind::pow) && contains(e[0], s) && !e[1].is_integer(); });
  const auto line = roots.empty() ? std::nullopt : slope_and_offset(roots[0][0], s);
  if (!line) return std::nullopt;
  premises.need_positive(line->first);
  // Moving the branch point to 0 multiplies the original by an exponential.
  const Expr branch_point = -line->second / line->first;
  const Expr r = fresh_symbol(kPositive);
  const Expr in_root = rewrite_up(substitute(f, s, pow(r, 2) + branch_point), [](const Expr& e) {
    return e.is(Kind::pow) && e[1].is_number() && !e[1].is_integer() ? pow(expand(e[0]), e[1]) : e;
  });
  const std::optional<Expr> original = is_rational_function(in_root, r)
                                           ? original_of_ratio_in_root(in_root, r, t, premises.scope())
                                           : original_of_diffusion(in_root, r, t, premises);
  return original ? std::optional(expand(coefficient * exp(branch_point * t) * *original)) : std::nullopt;
}

std::optional<Expr> original_by_mellin(const Expr& term, const Expr& s, const Expr& t, CasePremises& premises,
                                       Exprs& rational) {
  const Expr x = fresh_symbol(kPositive);
  const Expr time = Expr::symbol(t.name(), kPositive);
  std::set<Expr> centres = {0};
  for (const Expr& sum : parts_where(term, [](const Expr& e) { return e.is(Kind::add); })) {
    if (const auto line = slope_and_offset(sum, s)) centres.insert(-line->second / line->first);
  }
  Exprs in_turn(centres.begin(), centres.end());
  std::ranges::stable_partition(in_turn, [](const Expr& centre) { return centre == 0; });
  for (const Expr& centre : in_turn) {
    const Expr moved = mul(mapped(factors_of(substitute(term, s, x + centre)), [&](const Expr& factor) {
      return factor.is_call("log") ? factor : with_split_powers(factor, {x, 0, infinity()}, premises.scope());
    }));
    const auto [coefficient, varying] = split_free_factor(moved, x);
    const PowersApart parts(varying, x);
    Expr polynomial = 0;
    const auto derive = [&](CasePremises& own) -> std::optional<Expr> {
      if (parts.logarithms == 0) return inverse_laplace_of_one(parts.g, x, parts.power, time, own.signs(), polynomial);
      if (parts.g != 1) return std::nullopt;
      own.need_positive(-parts.power);
      const Expr h = fresh_symbol();
      return laurent_derivative(formula("v^(-u - 1)/gamma(-u)", {parts.power + h, time}), {{h, parts.logarithms}});
    };
    const std::optional<Expr> original = unless_refused([&] { return on_each_side(time, premises, derive); });
    if (!original) continue;
    rational.push_back(coefficient * substitute(polynomial, x, s - centre));
    return coefficient * exp(centre * t) * substitute(*original, time, t);
  }
  return std::nullopt;
}

}  // namespace reckon
