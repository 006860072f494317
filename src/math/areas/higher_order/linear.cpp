// A linear equation is solved from a basis of its homogeneous part, by variation of parameters. The basis is exp(r*x)
// for constant coefficients, and u^r for Euler's equation in a linear u. Other equations go to the methods of linear.h.
#include "math/areas/higher_order/linear.h"

#include "math/arith/attempt.h"
#include "math/arith/matrix.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/methods/conjugate_roots.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

// For the polynomial whose roots r give the solutions t^j*exp(r*t); real forms for conjugate pairs.
Exprs exponential_basis(const Expr& polynomial, const Expr& r, const Expr& t, const Scope& scope) {
  Exprs basis;
  for (const Root& root : roots_showing_i(polynomial, r, scope)) {
    const auto parts = contains(polynomial, imaginary_unit()) ? std::nullopt : parts_of_root(root.value);
    const Expr turn = parts ? parts->second : 0;
    if (looks_negative(turn)) continue;
    for (long j = 0; j < root.multiplicity; ++j) {
      const Expr rate = turn == 0 ? root.value : parts.value_or(std::pair(0, 0)).first;
      const Expr growth = pow(t, j) * (t.is_call("log") ? pow(t[0], rate) : exp(rate * t));
      if (turn == 0) basis.push_back(growth);
      if (turn != 0) basis.insert(basis.end(), {growth * cos(turn * t), growth * sin(turn * t)});
    }
  }
  return basis;
}

Exprs basis_of_euler(const Exprs& c, const Abscissa& axis) {
  const Expr& x = axis.x;
  const Expr r = fresh_symbol(0);
  for (const auto& [u, power] : factorization(without_denominators(c).back()).factors) {
    if (!slope_and_offset(u, x)) continue;
    const Expr base = u == x ? u : oriented(u, axis);
    const Expr indicial = on_power(c, base, r, x);
    if (!contains(indicial, x)) return exponential_basis(indicial, r, log(base), axis.scope);
  }
  return {};
}

Exprs basis_from_slopes(const Exprs& c, const Abscissa& axis) {
  if (c[0] != 0) return {};
  Exprs basis = mapped(homogeneous_basis({c.begin() + 1, c.end()}, axis),
                       [&axis](const Expr& slope) { return primitive(slope, axis); });
  basis.emplace_back(1);
  return basis;
}

// A factor is taken out of y, to remove the derivative below the highest. Then only the quick methods are tried.
Exprs basis_from_normal_form(const Exprs& c, const Abscissa& axis) {
  const Expr rate = -c[c.size() - 2] / (std::ssize(c) - 1);
  if (c.size() == 3) return {};
  const Exprs normal = gauged(c, rate, axis.x);
  Exprs basis = contains(list(normal), axis.x) ? basis_of_euler(normal, axis) : homogeneous_basis(normal, axis);
  if (basis.empty()) basis = basis_of_products(normal, axis);
  const Expr factor = basis.empty() ? 1 : growth_at_rate(rate, axis);
  return mapped(basis, [&factor](const Expr& u) { return factor * u; });
}

// Terms that solve the homogeneous equation are left to the constants.
Expr by_variation(const Exprs& basis, const Expr& forcing, const Abscissa& axis) {
  const Expr& x = axis.x;
  const size_t n = basis.size();
  Matrix wronskian(n, n);
  for (size_t i = 0; i < n * n; ++i) wronskian(i / n, i % n) = derivative(basis[i % n], x, static_cast<long>(i / n));
  const Expr whole = without_squares_of(determinant(wronskian), "sin");
  Exprs terms;
  for (size_t j = 0; j < n; ++j) {
    Matrix replaced = wronskian;
    for (size_t i = 0; i < n; ++i) replaced(i, j) = i + 1 == n ? 1 : 0;
    terms.push_back(basis[j] * primitive(without_squares_of(determinant(replaced) / whole, "sin") * forcing, axis));
  }
  const Expr as_found = add(terms);
  const std::map<Expr, Expr> collected = collect_terms(products_to_sums(expand(as_found)), {x});
  terms.clear();
  for (const auto& [part, coefficient] : collected) {
    if (std::ranges::count(basis, part) == 0) terms.push_back(tidy(coefficient) * part);
  }
  constexpr size_t kMostGrowth = 2;  // Multiplied out it is easier to read, unless it grows by more.
  return add(terms).weight() > kMostGrowth * as_found.weight() ? as_found : add(terms);
}

// A polynomial times the exponential or the power that the forcing has.
std::optional<Expr> by_undetermined_weights(const Exprs& c, const Expr& forcing, const Abscissa& axis) {
  constexpr long kSpareDegrees = 4;  // The leading terms of the operator may cancel on a low power.
  const Expr& x = axis.x;
  Exprs functions = factors_of(forcing);
  std::erase_if(functions, [&x](const Expr& factor) { return is_rational_function(factor, x); });
  const Expr rate = cancel(derivative(mul(functions), x) / mul(functions));
  if (!is_rational_function(rate, x)) return std::nullopt;
  Exprs whole = gauged(c, rate, x);
  whole.push_back(forcing / mul(functions));
  whole = without_denominators(whole);
  const Expr wanted = whole.back();
  whole.pop_back();
  const long degree = std::ssize(coefficients(wanted, x).value_or(Exprs())) + std::ssize(c) + kSpareDegrees;
  Exprs images;
  for (long k = 0; k <= degree; ++k) images.push_back(applied(whole, pow(x, k), x));
  images.push_back(-wanted);
  for (const Exprs& weights : cancelling_weights(images, x, axis.scope)) {
    if (weights.back() == 1) return mul(functions) * tidy(from_coefficients({weights.begin(), weights.end() - 1}, x));
  }
  return std::nullopt;
}

}  // namespace

Exprs homogeneous_basis(const Exprs& c, const Abscissa& axis) {
  if (!contains(list(c), axis.x)) {
    const Expr r = fresh_symbol(0);
    return exponential_basis(from_coefficients(c, r), r, axis.x, axis.scope);
  }
  if (c.size() == 2) return {exp_with_powers(primitive(-c[0], axis), axis.x)};
  for (const auto method : {basis_of_euler, basis_from_slopes, basis_for_rational_coefficients, basis_in_new_variable,
                            basis_from_normal_form, basis_by_factor, basis_by_first_integral, basis_of_series}) {
    Exprs basis = within(kExhaustive, [&] { return method(c, axis); });
    if (basis.size() + 1 == c.size()) return basis;
  }
  return {};
}

Expr forced_solution(const Exprs& c, const Exprs& basis, const Expr& forcing, const Abscissa& axis) {
  if (forcing == 0) return 0;
  const bool is_constant = !contains(list(c), axis.x);
  if (is_constant || c.size() == 2) return by_variation(basis, forcing, axis);
  if (const auto guessed = within(kBrief, [&] { return by_undetermined_weights(c, forcing, axis); })) return *guessed;
  if (has_call(list(basis), "hyper besselj besseli airyai"))
    fail(Fault::unable, "The forcing needs an integral of a special function. Try dsolve_series or ndsolve.");
  const Expr found = by_variation(basis, forcing, axis);
  return std::ranges::min({found, by_functions(found, axis)}, {}, &Expr::weight);
}

}  // namespace reckon
