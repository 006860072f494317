// Mellin transforms and Gaussians from a table. They hold by analytic continuation, so where the integral converges
// is left to the test.
#include "math/areas/integrals/definite.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

// c*x^n, as c and n.
std::optional<std::pair<Expr, Expr>> as_monomial(const Expr& e, const Expr& x) {
  const auto [coefficient, rest] = split_free_factor(e, x);
  const auto [base, exponent] = base_and_exponent(rest);
  return base == x && !contains(exponent, x) ? std::optional(std::pair(coefficient, exponent)) : std::nullopt;
}

// The integral of x^(s - 1)*g(x) from 0 to `high`, for one factor g.
std::optional<Expr> mellin(const Expr& g, const Expr& x, const Expr& s, const Expr& high) {
  if (const auto inner = high == infinity() && g.is_exp() ? as_monomial(g[1], x) : std::nullopt) {
    return formula("gamma(u/w)/(abs(w)*(-v)^(u/w))", {s, inner->first, inner->second});
  }
  if (const auto inner =
          high == infinity() && (g.is_call("sin") || g.is_call("cos")) ? as_monomial(g[0], x) : std::nullopt) {
    const Expr wave =
        call(g.name(), {pi() * s / (2 * inner->second)}) * (g.is_call("sin") ? call("sign", {inner->first}) : 1);
    return wave * formula("gamma(u/w)/(abs(w)*abs(v)^(u/w))", {s, inner->first, inner->second});
  }
  const auto [base, power] = base_and_exponent(g);
  const std::map<Expr, Expr> terms = collect_terms(base, {x});
  if (contains(power, x) || terms.size() != 2 || !terms.contains(1)) return std::nullopt;
  const Expr& constant = terms.at(1);
  const auto& [varying, coefficient] = *terms.rbegin();
  if (const auto inner = as_monomial(varying, x)) {
    const Exprs values = {s / inner->second, power, constant, coefficient, inner->second};
    if (high == infinity()) return formula("w^v*(w/p)^u*gamma(u)*gamma(-v - u)/(q*gamma(-v))", values);
    if (cancel(substitute(base, x, high)) == 0)
      return pow(high, s) * formula("w^v*gamma(u)*gamma(v + 1)/(q*gamma(u + v + 1))", values);
  }
  const auto rate = varying.is_exp() && power == -1 && high == infinity() ? as_monomial(varying[1], x) : std::nullopt;
  if (!rate || rate->second != 1) return std::nullopt;
  return formula("-gamma(u)*polylog(u, -w/p)/(w*v^u)", {s, rate->first, constant, coefficient});
}

}  // namespace

std::optional<Expr> by_euler_integrals(const Integral& integral) {
  if (integral.low != 0) return std::nullopt;
  const Expr x = Expr::symbol(integral.x.name(), kPositive);
  Exprs values;
  for (const Expr& term : terms_of(in_sines_and_cosines(substitute(integral.f, integral.x, x)))) {
    const auto [coefficient, rest] = split_free_factor(term, x);
    std::map<Expr, Expr> powers;
    Exprs others;
    for (const Expr& factor : factors_of(rest)) {
      const auto [base, exponent] = base_and_exponent(factor);
      const bool quarter_turn = integral.high == pi() / 2 && (base == sin(x) || base == cos(x));
      if ((base == x || quarter_turn) && !contains(exponent, x)) {
        powers[base] = exponent;
      } else {
        others.push_back(factor);
      }
    }
    std::optional<Expr> value;
    if (others.size() == 1 && powers.size() == powers.count(x))
      value = mellin(others[0], x, powers[x] + 1, integral.high);
    if (others.empty() && !powers.contains(x) && integral.high == pi() / 2) {
      value = formula("gamma((u + 1)/2)*gamma((v + 1)/2)/(2*gamma((u + v)/2 + 1))", {powers[sin(x)], powers[cos(x)]});
    }
    if (!value) return std::nullopt;
    values.push_back(coefficient * *value);
  }
  return list({add(values)});
}

std::optional<Expr> by_gaussian_integral(const Integral& integral) {
  const auto& [f, x, low, high] = integral;
  const bool half = low == 0 && substitute(f, x, -x) == f;
  if (high != infinity() || (low != -infinity() && !half) || !has_call(f, "sin cos")) return std::nullopt;
  Exprs values;
  for (const auto& [part, coefficient] : collect_terms(expand(in_exponentials(f, "sin cos")), {x})) {
    const auto c = part.is_exp() ? coefficients(part[1], x) : std::nullopt;
    if (!c || c->size() != 3) return std::nullopt;
    values.push_back(coefficient * formula("sqrt(-pi/w)*exp(u - v^2/(4*w))", *c));
  }
  return list({(contains(f, imaginary_unit()) ? add(values) : real_form(add(values))) / (half ? 2 : 1)});
}

}  // namespace reckon
