// Sums and products of a rational function over the roots w of w^n = c. The product of p - q*w is p^n - c*q^n, and the
// logarithmic derivative of that gives the sums of the powers of 1/(w - r). Over half a turn, the nodes and their
// conjugates are all the roots but 1 and -1, so a term that is even in the angle is still within reach.
#include "math/areas/sums/closed_series.h"
#include "math/areas/sums/finite_totals.h"
#include "math/areas/sums/lerch_series.h"
#include "math/areas/sums/polar.h"
#include "math/areas/sums/root_grid.h"
#include "math/areas/sums/telescopers.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

std::pair<Expr, Expr> as_fraction(const Expr& root) {
  if (root.is_number()) return {Expr(root.value().get_num()), Expr(root.value().get_den())};
  return is_rational_in_symbols(root) ? numerator_and_denominator(root) : std::pair(root, Expr(1));
}

Expr to_grid_order(const RootGrid& grid, const Expr& base) { return PolarProduct(pow(base, grid.order)).value(); }

bool are_reciprocal(const Expr& a, const Expr& b, const Scope& scope) {
  return is_zero(a * b - 1, scope) == Truth::yes;
}

// (r^n + c)/(r^n - c), through which alone the sum depends on the n-th power of a pole r.
Expr cotangent_of_pole(const RootGrid& grid, const Expr& r, Premises& premises) {
  const auto [p, q] = as_fraction(r);
  const Expr top = to_grid_order(grid, p);
  const Expr bottom = grid.power * to_grid_order(grid, q);
  if (!r.has_symbols() && (abs(r) - 1).known(kNonzero)) premises.assure_nonzero(top - bottom);
  return PolarProduct(top + bottom).value() / PolarProduct(top - bottom).value();
}

// Of 1/(w - r)^m over all the nodes, by Newton's identities for the coefficients of h in (r*(1 + h))^n - c.
Expr sum_of_pole_over_nodes(const RootGrid& grid, const Expr& r, long m, const Expr& cotangent) {
  const Expr& n = grid.order;
  const auto c = [&](long j) {
    return grid.omits(r) ? falling_binomial(n, j + 1) / n : falling_binomial(n, j) * (1 + cotangent) / 2;
  };
  Exprs slopes;
  for (long j = 1; j <= m; ++j) {
    Expr own = j * c(j);
    for (long earlier = 1; earlier < j; ++earlier) own = own - slopes[earlier - 1] * c(j - earlier);
    slopes.push_back(expand(own));
  }
  Expr total = -slopes.back() / pow(r, m);
  for (const Expr& node : grid.omitted) total = node == r ? total : total - pow(node - r, -m);
  return total;
}

std::optional<Expr> sum_over_grid(const RootGrid& grid, Premises& premises) {
  const Expr& w = grid.w;
  if (grid.is_half && cancel(grid.ratio - substitute(grid.ratio, w, 1 / w)) != 0) return std::nullopt;
  const auto [polynomial, poles] = poles_of_ratio(grid.ratio, w, premises.scope());
  // A polynomial in waves is summed by parts, for any range.
  if (std::ranges::all_of(poles, [](const SimplePole& pole) { return pole.offset == 0; })) return std::nullopt;
  const auto of_power = [&](long m) {
    premises.need(relation(">", grid.order, std::abs(m)));
    return (m == 0 ? grid.order : 0) - add(mapped(grid.omitted, [m](const Expr& node) { return pow(node, m); }));
  };
  Exprs roots;
  Exprs symbols;  // For their cotangents. That of 1/r is the negative of that of r, if c is 1 or -1.
  const auto cotangent = [&](const Expr& r) {
    for (size_t j = 0; j < roots.size(); ++j) {
      if (roots[j] == r) return symbols[j];
      if (grid.power.is_number() && are_reciprocal(roots[j], r, premises.scope())) return -symbols[j];
    }
    roots.push_back(r);
    return symbols.emplace_back(fresh_symbol(0));
  };
  const Exprs c = coefficients(polynomial, w).value_or(Exprs());
  Exprs terms;
  for (long m = std::ssize(c); m-- > 0;) terms.push_back(c[m] * of_power(m));
  for (const auto& [weight, offset, m] : poles) {
    const Expr r = expand_deep(-offset);  // As in the weight, so that their radicals cancel.
    terms.push_back(weight * (r == 0 ? of_power(-m) : sum_of_pole_over_nodes(grid, r, m, cotangent(r))));
  }
  Exprs collected;
  for (const auto& [monomial, weight] : collect_terms(expand(add(terms) / (grid.is_half ? 2 : 1)), symbols))
    collected.push_back(PolarProduct(factored(rationalize(cancel(weight)))).value() * monomial);
  Expr total = add(collected);
  for (size_t j = 0; j < roots.size(); ++j) {
    if (contains(total, symbols[j])) total = substitute(total, symbols[j], cotangent_of_pole(grid, roots[j], premises));
  }
  return contains(total, imaginary_unit()) ? readable_total(total, grid.core.term.known(kReal)) : with_tangents(total);
}

// Of p - q*w over all the nodes.
PolarProduct product_over_nodes(const RootGrid& grid, const Expr& p, const Expr& q) {
  if (grid.omits(p / q)) return PolarProduct(grid.order);
  PolarProduct total(to_grid_order(grid, p) - grid.power * to_grid_order(grid, q));
  for (const Expr& node : grid.omitted) total.multiply(PolarProduct(p - q * node), -1);
  return total;
}

// Of abs(w - end) over half a turn, where the end is 1 or -1.
Expr product_of_chords(const RootGrid& grid, const Expr& end) {
  return sqrt((grid.omits(end) ? grid.order : 2) / (grid.omits(-end) ? 2 : 1));
}

std::optional<Expr> product_over_grid(const RootGrid& grid, const Scope& scope) {
  const Factorization parts = factorization(grid.ratio);
  Expr each = parts.unit;  // What every node contributes alike.
  std::map<Expr, long> roots;
  for (const auto& [factor, power] : parts.factors) {
    each = each * pow(coefficients(factor, grid.w).value_or(Exprs{1}).back(), power);
    for (const Expr& root : contains(factor, grid.w) ? radical_roots(factor, grid.w, scope) : Exprs())
      roots[root] += power;
  }
  Expr drift = grid.drift;
  PolarProduct total(1);
  while (!roots.empty()) {
    const auto [r, power] = *roots.begin();
    roots.erase(roots.begin());
    if (grid.is_half && (r == 1 || r == -1)) {
      each = each * pow(r == 1 ? imaginary_unit() : 1, power);
      drift = drift + rational(power, 2);
      total.multiply(PolarProduct(product_of_chords(grid, r)), power);
      continue;
    }
    const auto [p, q] = as_fraction(r);
    each = each * pow(-q, -power);
    total.multiply(product_over_nodes(grid, p, q), power);
    if (!grid.is_half) continue;
    // (w - r)*(w - 1/r) is -w*(p - q*w)*(p - q/w)/(p*q).
    const auto mirror =
        std::ranges::find_if(roots, [&, &r = r](const auto& other) { return are_reciprocal(other.first, r, scope); });
    if (mirror == roots.end() || mirror->second != power) return std::nullopt;
    roots.erase(mirror);
    each = each * pow(p, -power);
    drift = drift + power;
  }
  total.multiply(PolarProduct(factored(rationalize(each))), expand(grid.core.high - grid.core.low + 1));
  total.angle = total.angle + drift * grid.sum_of_angles;
  return total.value();
}

}  // namespace

std::optional<Expr> total_over_roots_of_unity(Kind kind, const Range& range, Premises& premises) {
  const auto& [term, k, low, high] = range;
  const auto [scale, moving] = split_free_factor(term, k);
  const std::optional<RootGrid> grid = root_grid_of(kind, {moving, k, low, high});
  if (!grid) return std::nullopt;
  premises.need(relation(">", grid->order, 0));
  // This fails where an end has a pole, even one that the ratio has lost.
  for (const Expr& end : {low, high}) substitute(moving, k, end);
  const Expr before = total_of_terms(kind, {moving, k, low, grid->core.low - 1});
  const Expr after = total_of_terms(kind, {moving, k, grid->core.high + 1, high});
  const auto core = kind == Kind::add ? sum_over_grid(*grid, premises) : product_over_grid(*grid, premises.scope());
  if (!core) return std::nullopt;
  return tidy(kind == Kind::add ? scale * (before + *core + after)
                                : pow(scale, expand(high - low + 1)) * before * *core * after);
}

}  // namespace reckon
