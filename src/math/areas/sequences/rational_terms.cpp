// The coefficient of x^n in f is the sum of the residues of f(1/t)*t^(n - 1). Those at t = 0 end after a few n. Each
// other is a polynomial in n times the nth power of the pole. It is worked out once for all roots of an irreducible
// factor, by arithmetic modulo that factor, and conjugate roots are then joined into sines and cosines.
#include "math/areas/sequences/rational_terms.h"

#include <cmath>
#include <numbers>
#include <set>
#include "math/areas/sums/telescopers.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/methods/conjugate_roots.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr long kMostPolesOfFormula = 200;  // Each is a term of the formula.
constexpr long kMostEarlyTerms = 10'000;
constexpr long kFinestAngle = 360;  // An angle is sought among the multiples of pi/q, for q up to this.

Exprs coefficients_or_none(const Expr& e, const Expr& x) { return coefficients(e, x).value_or(Exprs()); }

long strip_low_zeros(Exprs& c) {
  const auto lowest = std::ranges::find_if(c, [](const Expr& each) { return each != 0; });
  const long count = lowest - c.begin();
  c.erase(c.begin(), lowest);
  return count;
}

Expr reversed_polynomial(const Exprs& c, const Expr& t) { return from_coefficients({c.rbegin(), c.rend()}, t); }

// They are taken from the divisors as written, since a factor such as 1 - sqrt(2)*x is not found again in its square.
std::set<Expr> monic_factors_of_poles(const Expr& f, const Expr& x, const Expr& t) {
  std::set<Expr> found;
  const auto divides = [&x](const Expr& e) { return e.is(Kind::pow) && e[1].known(kNegative) && contains(e, x); };
  for (const Expr& power : parts_where(f, divides)) {
    for (const auto& [factor, exponent] : factorization(power[0]).factors) {
      const Exprs c = coefficients_or_none(factor, x);
      if (exponent > 0 && c.size() > 1 && c[0] != 0)
        found.insert(reversed_polynomial(mapped(c, [&c](const Expr& each) { return rationalize(each / c[0]); }), t));
    }
  }
  return found;
}

// The residue of above/below*t^n at each root t of the factor is the sum of weights[j]*t^(n + j).
struct PoleGroup {
  long multiplicity = 0;
  Exprs weights;
};

PoleGroup pole_group(Expr above, Expr below, const Expr& factor, const Expr& t, const Expr& n) {
  const auto reduced = [&](const Expr& e) { return divide(e, factor, t).second; };
  const auto next_taylor_term = [&](Expr& e, long order) {
    const Expr term = reduced(e);
    e = derivative(e, t) / (order + 1);
    return term;
  };
  PoleGroup group;
  Exprs divisor = {next_taylor_term(below, 0)};
  while (cancel(divisor[0]) == 0) divisor[0] = next_taylor_term(below, ++group.multiplicity);
  if (group.multiplicity == 0) return group;
  const Expr inverse = inverse_modulo(divisor[0], factor, t);
  Exprs laurent;  // From the deepest term on.
  for (long j = 0; j < group.multiplicity; ++j) {
    if (j > 0) divisor.push_back(next_taylor_term(below, group.multiplicity + j));
    Exprs terms = {next_taylor_term(above, j)};
    for (long i = 0; i < j; ++i) terms.push_back(-laurent[i] * divisor[j - i]);
    laurent.push_back(reduced(add(terms) * inverse));
  }
  // The term h^i of (t + h)^n is binomial(n, i)*t^(n - i).
  Exprs terms = {laurent.back()};
  Expr scale = 1;
  const Expr over_t = group.multiplicity > 1 ? inverse_modulo(t, factor, t) : 0;
  for (long i = 1; i < group.multiplicity; ++i) {
    scale = reduced(scale * over_t);
    terms.push_back(falling_binomial(n, i) * reduced(laurent[group.multiplicity - 1 - i] * scale));
  }
  group.weights = coefficients_or_none(add(terms), t);
  return group;
}

// 3*2^(n - 1) reads better than 3*2^n/2, and 2^(n + 1) than 2*2^n.
Expr times_power(const Expr& weight, const Expr& base, const Expr& n) {
  const Expr scale = weight.has_symbols() ? factored(weight) : tidy(weight);
  if (base.is_integer() && base.value() > 1 && (scale == base || scale == -base))
    return scale / base * pow(base, n + 1);
  Integer below = split_coefficient(scale).first.get_den();
  const bool is_whole = base.is_integer() && base.value() > 1;
  const long back =
      is_whole ? static_cast<long>(mpz_remove(below.get_mpz_t(), below.get_mpz_t(), base.integer().get_mpz_t())) : 0;
  return below == 1 ? scale * pow(base, back) * pow(base, n - back) : scale * pow(base, n);
}

Expr at_each_root(const Exprs& weights, const Exprs& roots, const Expr& n) {
  return add(mapped(roots, [&](const Expr& root) { return times_power(from_coefficients(weights, root), root, n); }));
}

// The roots size*exp(i*angle) and size*exp(-i*angle), or the same without i if they are hyperbolic.
struct PolePair {
  Expr size;
  Expr angle;
  std::optional<std::pair<Expr, Expr>> parts = {};  // Of the first, where they are plainer than by the angle.
  bool is_hyperbolic = false;
};

Expr at_pair(const Exprs& weights, const PolePair& pair, const Expr& n) {
  const auto even = [&pair](const Expr& u) { return call(pair.is_hyperbolic ? "cosh" : "cos", {u}); };
  const auto odd = [&pair](const Expr& u) { return call(pair.is_hyperbolic ? "sinh" : "sin", {u}); };
  Exprs evens;
  Exprs odds;
  for (long j = 0; j < std::ssize(weights); ++j) {
    const bool is_given = j == 1 && pair.parts;
    evens.push_back(weights[j] * (is_given ? pair.parts->first : pow(pair.size, j) * even(j * pair.angle)));
    odds.push_back(weights[j] * (is_given ? pair.parts->second : pow(pair.size, j) * odd(j * pair.angle)));
  }
  const auto amplitude = [](const Expr& e) {
    return tidy(has_call(e, "cos cosh") && e.has_symbols() ? without_squares_of(e, "cos") : expand(e));
  };
  return pow(pair.size, n) * (amplitude(2 * add(evens)) * even(n * pair.angle) +
                              amplitude((pair.is_hyperbolic ? 2 : -2) * add(odds)) * odd(n * pair.angle));
}

// Of t^2 - 2*r*cos(w)*t + r^2, whatever the signs of r and w.
std::optional<PolePair> pair_by_shape(const Exprs& c) {
  if (c.size() != 3 || !has_call(c[1], "cos cosh")) return std::nullopt;
  for (const Expr& wave : parts_where(c[1], [](const Expr& e) { return e.is_among("cos cosh"); })) {
    const Expr size = cancel(-c[1] / (2 * wave));
    if (cancel(size * size - c[0]) == 0) return PolePair{size, wave[0], {}, wave.is_call("cosh")};
  }
  return std::nullopt;
}

// If t^q is a constant modulo the factor, each angle is a multiple of pi/q, and digits tell which.
std::optional<PolePair> pair_by_period(const Ball& root, const Expr& factor, const Expr& t) {
  constexpr double kNearlyWhole = 1e-9;
  const double turn = std::atan2(root.imaginary_part().to_double(), root.to_double()) / std::numbers::pi;
  for (long q = 2; q <= kFinestAngle; ++q) {
    const double multiple = turn * static_cast<double>(q);
    if (std::abs(multiple - std::round(multiple)) > kNearlyWhole) continue;
    const Expr power = divide(pow(t, q), factor, t).second;
    if (contains(power, t)) return std::nullopt;
    return PolePair{pow(abs(power), rational(1, q)), pi() * rational(std::lround(multiple), q)};
  }
  return std::nullopt;
}

std::optional<Expr> in_real_terms(const Exprs& weights, const Exprs& roots, const Expr& factor, const Expr& t,
                                  const Expr& n) {
  const Exprs c = coefficients_or_none(factor, t);
  if (list(c).has_symbols()) {
    const auto parts = c.size() == 3 ? parts_of_root(roots[0]) : std::nullopt;
    if (!parts || parts->second == 0) return std::nullopt;
    const Expr size = parts->first == 0 ? square_root_up_to_sign(c[0]) : sqrt(c[0]);
    return at_pair(weights, {size, call("acos", {tidy(parts->first / size)})}, n);
  }
  const Precision working(bits_for(2 * kUsualDigits));
  Exprs terms;
  for (const Expr& root : roots) {
    const Ball place = enclose(root);
    if (place.may_be_real()) terms.push_back(at_each_root(weights, {root}, n));
    if (!place.imaginary_part().positive()) continue;
    std::optional<PolePair> pair = pair_by_period(place, factor, t);
    const auto parts = parts_of_root(root);
    if (!pair && !parts) return std::nullopt;
    if (!pair) pair = {c.size() == 3 ? sqrt(c[0]) : abs(root), call("arg", {root})};
    if (c.size() == 3) pair->parts = parts;
    terms.push_back(at_pair(weights, *pair, n));
  }
  return add(terms);
}

Expr over_roots(const Exprs& weights, const Expr& factor, const Expr& t, const Expr& n, const Scope& scope) {
  const Exprs c = coefficients_or_none(factor, t);
  if (c.size() == 2) return at_each_root(weights, {factored(-c[0])}, n);
  if (const std::optional<PolePair> pair = pair_by_shape(c)) return at_pair(weights, *pair, n);
  Exprs roots;
  for (const Root& root : roots_showing_i(factor, t, scope)) roots.push_back(root.value);
  if (roots.size() + 1 != c.size() || list(roots).has_decimals())
    fail(Fault::unable, "Some poles have no closed form. Give rational numbers as coefficients.");
  const bool is_real = std::ranges::all_of(c, [](const Expr& each) { return each.known(kReal); });
  const std::optional<Expr> real = is_real ? in_real_terms(weights, roots, factor, t, n) : std::nullopt;
  return real ? *real : at_each_root(weights, roots, n);
}

// Of f/x^delay.
Expr residues_at_poles(const Expr& f, const SeriesRatio& ratio, long delay, const Expr& x, const Expr& n,
                       const Scope& scope) {
  if (ratio.order() > kMostPolesOfFormula)
    fail(Fault::too_large, "A formula is found for at most {} poles. Ask for single terms.", kMostPolesOfFormula);
  const Expr t = fresh_symbol(0);
  const long excess = ratio.first_recurrent() - delay;
  const Expr above = expand(reversed_polynomial(ratio.above, t) * pow(t, std::max(-excess, 0L)));
  const Expr below = expand(reversed_polynomial(ratio.below, t) * pow(t, std::max(excess, 0L)));
  Exprs terms;
  long poles = 0;
  for (const Expr& factor : monic_factors_of_poles(f, x, t)) {
    const PoleGroup group = pole_group(above, below, factor, t, n);
    poles += group.multiplicity * (std::ssize(coefficients_or_none(factor, t)) - 1);
    if (group.multiplicity > 0) terms.push_back(over_roots(group.weights, factor, t, n, scope));
  }
  if (poles != ratio.order()) fail(Fault::unable, "Two factors share a root. Factor the denominator first.");
  return add(terms);
}

}  // namespace

SeriesRatio::SeriesRatio(const Expr& f, const Expr& x) {
  const auto [top, bottom] = numerator_and_denominator(f);
  above = coefficients_or_none(top, x);
  below = coefficients_or_none(bottom, x);
  if (below.empty()) fail(Fault::unable, "It is no ratio of polynomials.");
  shift = strip_low_zeros(above) - strip_low_zeros(below);
}

Exprs SeriesRatio::leading_terms(long count) const {
  if (count > kMostEarlyTerms)
    fail(Fault::too_large, "A formula may start after at most {} other terms.", kMostEarlyTerms);
  Exprs terms;
  for (long k = 0; k < count; ++k) {
    Exprs parts = {k < std::ssize(above) ? above[k] : 0};
    for (long j = 1; j <= std::min(k, order()); ++j) parts.push_back(-below[j] * terms[k - j]);
    terms.push_back(cancel(add(parts) / below[0]));
  }
  return terms;
}

Expr sum_over_poles(const Expr& f, const Expr& x, const Expr& n, const Scope& scope) {
  return residues_at_poles(f, SeriesRatio(f, x), 0, x, n, scope);
}

TermFormula rational_terms(const Expr& f, const Expr& x, const Expr& n, const Scope& scope) {
  const SeriesRatio ratio(f, x);
  if (ratio.above.empty()) return {n};
  TermFormula terms{n, 0, std::max(ratio.first_recurrent(), 0L)};
  long index = ratio.shift;
  for (const Expr& value : ratio.leading_terms(terms.first - ratio.shift)) terms.put_early(index++, value);
  if (ratio.order() == 0) return terms;
  const long delay = std::min(terms.first, std::max(ratio.shift, 0L));
  terms.formula = substitute(residues_at_poles(f, ratio, delay, x, n, scope), n, n - delay);
  return terms;
}

}  // namespace reckon
