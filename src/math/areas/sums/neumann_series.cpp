// With c and s for (t + 1/t)/2 and (t - 1/t)/2, the sum over all whole n of t^n*J(n, x) is exp(x*s), and that of
// t^n*I(n, x) is exp(x*c). Graf's theorem gives the same for a product of two. They converge for each t but 0, so
// t*d/dt brings in powers of n, and the mean over roots of 1 picks out each q-th order. A series from n = 0 on is half
// of such a sum if its term is the same at -n.
#include "math/areas/sums/two_sided_series.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/term/derivative.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kWidestOrderStep = 4;     // Higher roots of 1 have no short form.
constexpr long kMostMissingOrders = 40;  // Each stays in the formula.

// The factors of the kernel: one or two Bessel functions of one kind, with the index in their orders alone.
Exprs bessel_factors(const Expr& kernel, const Expr& k) {
  const Exprs all = kernel.is(Kind::pow) && kernel[1] == 2 ? Exprs(2, kernel[0]) : factors_of(kernel);
  const auto fits = [&](const Expr& f) {
    return f.is_among("besselj besseli") && f.name() == all[0].name() && !contains(f[1], k) && f[0].known(kInteger);
  };
  if (all.empty() || all.size() > 2 || !std::ranges::all_of(all, fits)) no_closed_series();
  return all;
}

// What the product is multiplied by, to the power n, when its order n becomes -n.
int mirror_sign(const Exprs& factors) { return factors.size() == 1 && factors[0].is_call("besselj") ? -1 : 1; }

Expr generating_function(const Exprs& factors, const Expr& c, const Expr& s) {
  const bool is_j = factors[0].is_call("besselj");
  if (factors.size() == 1) return exp(factors[0][1] * (is_j ? s : c));
  return call(factors[0].name(),
              {0, formula("sqrt(u^2 + v^2 + 2*u*v*w)", {factors[0][1], factors[1][1], is_j ? -c : c})});
}

// Of the part times the factors at the order n, over all whole n.
Expr sum_over_all_orders(const SeriesPart& part, const Exprs& factors, const Expr& n) {
  const Expr c = fresh_symbol(0);
  const Expr s = fresh_symbol(0);
  Expr moment = generating_function(factors, c, s);
  Exprs terms;
  for (const Expr& weight : coefficients(part.rational, n).value_or(Exprs())) {
    terms.push_back(weight * moment);
    moment = expand(s * derivative(moment, c) + c * derivative(moment, s));
  }
  const Spiral& t = part.ratio;
  const bool turns = t.growth() == 1;
  const Expr total =
      substitute(add(terms), {{c, turns ? cos(t.angle()) : (t.to_the(1) + t.to_the(-1)) / 2},
                              {s, turns ? imaginary_unit() * sin(t.angle()) : (t.to_the(1) - t.to_the(-1)) / 2}});
  // It is even in the root of Graf's theorem.
  return rewrite_up(total, [](const Expr& e) {
    return e.is_among("besselj besseli") && e[0] == 0 ? call(e.name(), {0, square_root_up_to_sign(expand(e[1] * e[1]))})
                                                      : e;
  });
}

}  // namespace

Expr sum_of_neumann_series(const Exprs& tails, const Expr& k) {
  if (!has_call(list(tails), "besselj besseli")) no_closed_series();
  const Expr n = fresh_symbol(kInteger);
  std::map<Expr, Expr> weights;  // Of each list of factors at the order n, in a sum from n = 0 on.
  Exprs terms;
  for (const Expr& tail : tails) {
    for (const auto& [polynomial, z, kernel] : series_parts(tail, k)) {
      const Exprs factors = bessel_factors(kernel, k);
      const auto line = slope_and_offset(factors[0][0], k);
      if (!line || factors[0][0] != factors.back()[0] || !is_polynomial(polynomial, k)) no_closed_series();
      const int direction = looks_negative(line->first) ? -1 : 1;
      const long q = (direction * line->first).small_integer().value_or(0);
      const long start = (direction * line->second).small_integer().value_or(kMostMissingOrders);
      if (q < 1 || q > kWidestOrderStep || std::abs(start) >= kMostMissingOrders) no_closed_series();
      const long first = -floor_of(Rational(start) / q).get_si();  // The index of the least order that is not negative.
      for (long j = std::min(first, 0L); j < std::max(first, 0L); ++j)
        terms.push_back((first > 0 ? 1 : -1) * substitute(polynomial * kernel, k, j) * z.to_the(j));
      Expr& weight = weights[list(mapped(factors, [&n](const Expr& f) { return call(f.name(), {n, f[1]}); }))];
      const Expr own = substitute(polynomial, k, (n - start) / q) * pow(direction < 0 ? mirror_sign(factors) : 1, n);
      for (long which = 0; which < q; ++which)
        weight = weight + own * (q == 1 ? z : z.root(q, which)).to_the(n - start) / q;
    }
  }
  for (const auto& [factors, weight] : weights) {
    if (!series_parts(weight - pow(mirror_sign(factors.args()), n) * substitute(weight, n, -n), n).empty())
      no_closed_series();
    terms.push_back(substitute(weight * mul(factors.args()), n, 0) / 2);
    for (const SeriesPart& part : series_parts(weight, n)) {
      if (part.kernel != 1) no_closed_series();
      terms.push_back(sum_over_all_orders(part, factors.args(), n) / 2);
    }
  }
  const Expr total = add(terms);
  const Expr hyperbolic = expand(rewrite_up(
      total, [](const Expr& e) { return e.is_exp() && e[1].known(kReal) ? formula("cosh(u) + sinh(u)", {e[1]}) : e; }));
  return hyperbolic.weight() < expand(total).weight() ? hyperbolic : total;
}

// The product of two generating functions: the sum of J(a + k, x)*J(b - k, y) is J(a + b, x + y), and so for I.
Expr sum_by_bessel_addition(const Expr& term, const Expr& k) {
  const std::vector<SeriesPart> parts =
      has_call(term, "besselj besseli") ? series_parts(term, k) : std::vector<SeriesPart>();
  if (parts.size() != 1) no_closed_series();
  const auto& [scale, z, kernel] = parts[0];
  const Exprs factors = bessel_factors(kernel, k);
  if (factors.size() != 2 || contains(scale, k) || !(z.is(1) || z.is(-1))) no_closed_series();
  const auto with_slope = [&k](const Expr& f, int slope) {
    const bool flips = derivative(f[0], k) != slope;
    const Expr offset = expand((flips ? -f[0] : f[0]) - slope * k);
    if (contains(offset, k)) no_closed_series();
    return std::pair(offset, flips && f.is_call("besselj") ? -f[1] : f[1]);
  };
  const auto [a, x] = with_slope(factors[0], 1);
  const auto [b, y] = with_slope(factors[1], -1);
  // Either function is as even in its argument as its order is.
  const Expr order = a + b;
  const Expr argument = z.growth() * x + y;
  const bool is_j = factors[0].is_call("besselj");
  const Expr sign = looks_negative(order) ? -1 : 1;
  return scale * z.to_the(a) * call(factors[0].name(), {sign * order, is_j ? sign * argument : argument});
}

}  // namespace reckon
