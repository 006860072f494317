// Changes of the variable, and of the roots, that leave fewer or simpler factors. Two products of powers with the same
// exponent at each polynomial have the same logarithmic derivative, so their quotient is a piecewise constant.
#include "math/arith/polynomial.h"
#include "math/integrands/common/power_product.h"
#include "math/integrands/powers/inner_variable.h"
#include "math/integrands/powers/methods.h"

namespace reckon {
namespace {

using Root = PowerProduct::Root;

// That root itself makes a good variable.
bool is_quotient_of_lines(const PowerProduct& product, const Root& root) {
  std::vector<long> degrees;
  for (const size_t place : product.places) {
    if (const long times = root.factors.power_of(place); times != 0) degrees.push_back(times * product.degree(place));
  }
  return degrees.size() == 2 && degrees[0] * degrees[1] == -1;
}

// How many times a place stays under a root. Once is kept where it can be, so that a real root stays real.
long times_kept(const PowerProduct& product, const Root& root, size_t place) {
  const long times = root.factors.power_of(place);
  const auto shares_it = [&](const Root& other) {
    return &other != &root && other.factors.power_of(place) != 0 &&
           !(other.factors.power_of(place) * other.exponent).is_integer();
  };
  if (std::ranges::any_of(product.roots, shares_it)) return 0;
  if (times == 1 || is_quotient_of_lines(product, root)) return times;
  return ((times - 1) * root.exponent).is_integer() ? 1 : 0;
}

// The same product but for a piecewise constant, with each place under one root at most, and there only once.
std::optional<std::pair<Expr, Expr>> constant_and_plain_roots(PowerProduct& product) {
  Exprs given;
  Exprs exact;
  Exprs plain;
  for (const Root& root : product.roots) {
    AtomProduct kept = root.factors;
    Exprs taken;
    for (const size_t place : product.places) {
      const long times = root.factors.power_of(place);
      const long out = times == 0 ? 0 : times - times_kept(product, root, place);
      kept.raise(place, -out);
      if (out != 0) taken.push_back(pow(product.ring.shown(place), out * root.exponent));
    }
    if (taken.empty()) continue;
    const Expr rest = product.ring.shown(kept);
    const bool is_constant = std::ranges::none_of(product.places, [&](size_t p) { return kept.power_of(p) != 0; });
    if (!is_constant) taken.push_back(pow(kept.below().powers.empty() ? expand(rest) : rest, root.exponent));
    given.push_back(pow(root.base, root.exponent));
    // A positive number comes out of a root exactly.
    const Expr size = Rational(::abs(root.factors.unit));
    const bool is_multiple = root.factors.powers.size() == 1 && root.factors.powers.begin()->second == 1;
    exact.push_back(is_multiple ? pow(size, root.exponent) * pow(root.base / size, root.exponent) : given.back());
    plain.push_back(mul(taken));
  }
  if (given.empty()) return std::nullopt;
  return std::pair(mul(exact) / mul(plain), product.times_roots(product.rational_part) * mul(plain) / mul(given));
}

// Two roots whose bases multiply to a binomial. Square roots of equal degree have better forms as they are, but for
// beside a symbolic power of x, where they would need Appell's function.
std::optional<std::pair<Expr, Expr>> constant_and_joined_roots(const PowerProduct& product, const Expr& f,
                                                               const Expr& x) {
  const bool has_symbolic_monomial = std::ranges::any_of(
      product.roots, [&x](const Root& root) { return !root.exponent.is_number() && monomial_degree(root.base, x); });
  for (const Root& a : product.roots) {
    for (const Root& b : product.roots) {
      if (&a == &b) break;
      if (!a.base.is(Kind::add) || !b.base.is(Kind::add) || !(a.exponent - b.exponent).is_integer()) continue;
      const auto degree = [&](const Root& root) { return product.ring.degree(product.ring.ratio(root.base).above); };
      if (!has_symbolic_monomial && (2 * a.exponent).is_integer() && degree(a) == degree(b)) continue;
      const Expr both = expand(a.base * b.base);
      if (!is_polynomial(both, x) || collect_terms(both, {x}).size() != 2) continue;
      const Expr& exponent = looks_negative(a.exponent - b.exponent) ? a.exponent : b.exponent;
      const Expr constant = pow(a.base, exponent) * pow(b.base, exponent) / pow(both, exponent);
      return std::pair(constant, f / constant);
    }
  }
  return std::nullopt;
}

// Most integrands have one root, of a sum with a constant term and at most one other.
bool has_one_plain_root(const Expr& f, const Expr& x) {
  long roots = 0;
  for (const Expr& factor : factors_of(f)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (base.is_call("abs")) return false;
    if (exponent.is_integer()) continue;
    const auto holds_x = [&x](const Expr& term) { return contains(term, x); };
    if (++roots > 1 || !is_polynomial(base, x)) return false;
    if (base == x) continue;
    if (!base.is(Kind::add) || std::ranges::count_if(base.args(), holds_x) != 1) return false;
    if (!monomial_degree(*std::ranges::find_if(base.args(), holds_x), x)) return false;
  }
  return true;
}

// The reduction and Gauss's forms take roots as they are, and no other method takes a symbolic exponent.
bool suits_gauss_as_it_is(const PowerProduct& product) {
  return std::ranges::all_of(product.places, [&](size_t p) { return product.degree(p) == 1; }) &&
         std::ranges::any_of(product.places, [&](size_t p) { return !product.exponent_at(p).is_number(); });
}

std::optional<Expr> by_plainer_roots(const Expr& f, const Expr& x, Integrator& integrator) {
  if (has_one_plain_root(f, x) || !PowerProduct::fits(f, x)) return std::nullopt;
  PowerProduct product(f, x);
  auto parts = suits_gauss_as_it_is(product) ? std::nullopt : constant_and_plain_roots(product);
  if (!parts) parts = constant_and_joined_roots(product, f, x);
  const std::optional<Expr> found = parts ? integrator.integral(parts->second, x) : std::nullopt;
  return found ? std::optional(times_piecewise_constant(parts->first, *found, x)) : std::nullopt;
}

}  // namespace

std::optional<Expr> by_simpler_variable(const Expr& f, const Expr& x, Integrator& integrator) {
  if (auto found = by_inner_variable(f, x, integrator)) return found;
  if (auto found = by_power_of_variable(f, x, integrator)) return found;
  return by_plainer_roots(f, x, integrator);
}

}  // namespace reckon
