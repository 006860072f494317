// Fourier-Motzkin elimination: each pair of a lower and an upper bound on the last variable gives an inequality in the
// others. Each inequality is divided by the common divisor of its coefficients and rounded, which loses no whole point.
#include "math/areas/solving/lattice.h"

#include <algorithm>
#include <set>
#include "math/arith/polynomial.h"
#include "math/methods/rounding.h"
#include "math/term/effort.h"

namespace reckon {
namespace {

constexpr size_t kMostHalfSpaces = 5000;  // Leaving further ones out only weakens the bounds.
constexpr size_t kMostPoints = 10'000;    // More do not fit in a reply.
constexpr long kMostVisited = 200'000;

using HalfSpace = std::vector<Integer>;  // c[0] + c[1]*x1 + c[2]*x2 + ... >= 0
using Polytope = std::set<HalfSpace>;

Integer quotient_down(const Integer& a, const Integer& b) {
  Integer quotient;
  mpz_fdiv_q(quotient.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
  return quotient;
}

HalfSpace tightened(HalfSpace c) {
  Integer common = 0;
  for (size_t i = 1; i < c.size(); ++i) common = gcd(common, c[i]);
  for (Integer& each : c) each = common == 0 ? each : quotient_down(each, common);
  return c;
}

std::optional<HalfSpace> half_space(const Expr& gap, bool is_strict, const Exprs& variables) {
  std::map<Expr, Expr> terms = collect_terms(expand(gap), variables);
  const Expr constant = terms[1];
  terms.erase(1);
  Integer scale = 1;
  for (const auto& [part, coefficient] : terms) {
    if (std::ranges::count(variables, part) == 0 || !coefficient.is_number()) return std::nullopt;
    scale = lcm(scale, coefficient.value().get_den());
  }
  const Expr offset = round_constants(call(is_strict ? "ceil" : "floor", {constant * scale})) - (is_strict ? 1 : 0);
  if (!offset.is_integer()) return std::nullopt;
  HalfSpace c = {offset.integer()};
  for (const Expr& x : variables) c.push_back((terms[x] * scale).integer());
  return tightened(c);
}

// The k-th holds the first k variables.
std::vector<Polytope> shadows_of(const Exprs& conditions, const Exprs& variables) {
  std::vector<Polytope> shadows(variables.size() + 1);
  for (const Expr& c : conjuncts_of(call("and", conditions))) {
    if (!c.is_among("< <= > >= =") || c.has_infinity() || !is_scalar(c[0])) continue;
    for (const int side : {1, -1}) {
      if (side == 1 ? c.is_among("< <=") : c.is_among("> >=")) continue;
      if (const auto half = half_space(side * (c[0] - c[1]), c.is_among("< >"), variables))
        shadows.back().insert(*half);
    }
  }
  for (size_t k = variables.size(); k > 0; --k) {
    for (const HalfSpace& lower : shadows[k]) {
      if (lower[k] == 0) shadows[k - 1].emplace(lower.begin(), lower.end() - 1);
      for (const HalfSpace& upper : shadows[k]) {
        spend_steps(1);
        if (lower[k] <= 0 || upper[k] >= 0 || shadows[k - 1].size() > kMostHalfSpaces) continue;
        HalfSpace both;
        for (size_t i = 0; i < k; ++i) both.emplace_back(upper[i] * lower[k] - lower[i] * upper[k]);
        shadows[k - 1].insert(tightened(both));
      }
    }
  }
  return shadows;
}

bool is_empty(const std::vector<Polytope>& shadows) {
  return std::ranges::any_of(shadows[0], [](const HalfSpace& c) { return c[0] < 0; });
}

WholeBounds bounds_of_next(const Polytope& shadow, const std::vector<Integer>& point) {
  WholeBounds bounds;
  for (const HalfSpace& c : shadow) {
    if (c.back() == 0) continue;
    Integer rest = c[0];
    for (size_t i = 0; i < point.size(); ++i) rest += c[i + 1] * point[i];
    const Integer edge = quotient_down(rest, ::abs(c.back()));
    if (c.back() < 0) bounds.most = std::min(edge, bounds.most.value_or(edge));
    if (c.back() > 0) bounds.least = std::max(Integer(-edge), bounds.least.value_or(-edge));
  }
  return bounds;
}

}  // namespace

std::optional<std::vector<Substitution>> lattice_points(const Exprs& conditions, const Exprs& variables) {
  const std::vector<Polytope> shadows = shadows_of(conditions, variables);
  std::vector<Substitution> points;
  std::vector<Integer> point;
  long visited = 0;
  const std::function<bool()> visit = [&] {
    spend_steps(1);
    if (point.size() == variables.size()) {
      Substitution& values = points.emplace_back();
      for (size_t i = 0; i < point.size(); ++i) values[variables[i]] = point[i];
      return points.size() <= kMostPoints;
    }
    const auto [least, most] = bounds_of_next(shadows[point.size() + 1], point);
    if (!least || !most) return false;
    for (Integer k = *least; k <= *most; ++k) {
      point.push_back(k);
      if (++visited > kMostVisited || !visit()) return false;
      point.pop_back();
    }
    return true;
  };
  return is_empty(shadows) || visit() ? std::optional(points) : std::nullopt;
}

WholeBounds whole_bounds(const Exprs& conditions, Exprs variables, const Expr& x) {
  std::iter_swap(variables.begin(), std::ranges::find(variables, x));
  const std::vector<Polytope> shadows = shadows_of(conditions, variables);
  return is_empty(shadows) ? WholeBounds{1, 0} : bounds_of_next(shadows[1], {});
}

}  // namespace reckon
