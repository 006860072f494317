// A function whose derivative is rational with simple poles r is a sum of multiples of log(x - r), but for a term whose
// derivative is 0. Against d(log(x - s)), one such logarithm gives a dilogarithm. A product of two is half of
// a^2 + b^2 - (a - b)^2, and each square is that of the logarithm of one ratio of linear terms.
#include "math/arith/polynomial.h"
#include "math/integrands/transcendental/charts.h"
#include "math/integrands/transcendental/reduction.h"
#include "math/integrands/transcendental/steps.h"

namespace reckon::transcendental {
namespace {

constexpr size_t kMostProductsOfLogarithms = 16;  // Each takes about a line.

Expr line_through(const Expr& place, const Expr& x) {
  return briefest({x - place, numerator_and_denominator(x - place).first});
}

bool is_same_place(const Expr& a, const Expr& b) { return cancel(a - b) == 0; }

// It is 0 at `from`, and 1 at `to`.
Expr between(const Expr& from, const Expr& to, const Expr& x) { return compact((x - from) / (to - from)); }

Expr of_one(const Expr& unit, const std::vector<Pole>& own, const Expr& s, const Expr& x) {
  const Expr logarithm = log(line_through(s, x));
  Exprs cofactor = {unit};
  Exprs dilogarithms;
  for (const auto& [r, weight] : own) {
    const bool is_same = is_same_place(r, s);
    cofactor.push_back(-weight * (is_same ? logarithm / 2 : log(between(r, s, x))));
    if (!is_same) dilogarithms.push_back(-weight * call("polylog", {2, between(s, r, x)}));
  }
  return add(cofactor) * logarithm + add(dilogarithms);
}

Expr of_power_of_logarithm(const Expr& r, long power, const Expr& s, const Expr& x) {
  const Expr logarithm = log(line_through(r, x));
  return is_same_place(r, s) ? pow(logarithm, power + 1) / (power + 1)
                             : polylogarithms(logarithm, power, between(r, s, x));
}

Expr of_two_logarithms(const Expr& p, const Expr& q, const Expr& s, const Expr& x) {
  if (is_same_place(p, q)) return of_power_of_logarithm(p, 2, s, x);
  const Expr difference = log(line_through(p, x)) - log(line_through(q, x));
  const Expr z = compact((x - p) / (x - q));
  Expr square = -polylogarithms(difference, 2, z);
  if (is_same_place(s, p)) {
    square = square + pow(difference, 3) / 3;
  } else if (!is_same_place(s, q)) {
    square = square + polylogarithms(difference, 2, compact(z * (s - q) / (s - p)));
  }
  return (of_power_of_logarithm(p, 2, s, x) + of_power_of_logarithm(q, 2, s, x) - square) / 2;
}

Expr of_two(const Exprs& units, const std::vector<std::vector<Pole>>& own, const Expr& s, const Expr& x) {
  Exprs constants = units;
  for (size_t k = 0; k < 2; ++k) {
    for (const auto& [r, weight] : own[k]) constants[k] = constants[k] - weight * log(line_through(r, x));
  }
  Exprs terms = {mul(constants) * log(line_through(s, x))};
  for (size_t k = 0; k < 2; ++k) {
    for (const auto& [r, weight] : own[k])
      terms.push_back(constants[1 - k] * weight * of_power_of_logarithm(r, 1, s, x));
  }
  for (const Pole& first : own[0]) {
    for (const Pole& second : own[1])
      terms.push_back(first.residue * second.residue * of_two_logarithms(first.place, second.place, s, x));
  }
  return add(terms);
}

}  // namespace

std::optional<Expr> by_splitting_logarithms(const Expr& fraction, const Exprs& units, const Expr& x) {
  if (units.size() > 2 || value_at_infinity(fraction, x) != 0) return std::nullopt;
  const std::vector<Pole> poles = simple_poles(fraction, x);
  std::vector<std::vector<Pole>> own;
  for (const Expr& unit : units) {
    const Affine form = affine(unit, x);
    const Expr slope = form.scale * slope_of(form.core, x);
    if (!is_rational_function(slope, x)) return std::nullopt;
    own.push_back(simple_poles(slope, x));
  }
  if (own.size() == 2 && own[0].size() * own[1].size() * poles.size() > kMostProductsOfLogarithms) return std::nullopt;
  Exprs terms;
  for (const auto& [s, residue] : poles)
    terms.push_back(residue * (own.size() == 1 ? of_one(units[0], own[0], s, x) : of_two(units, own, s, x)));
  return add(terms);
}

}  // namespace reckon::transcendental
