// Sums that hold roots. A divisor loses a square root when it is multiplied by its conjugate, in which that root has
// the other sign. The integrand is then a sum of products of roots, each with a rational coefficient.
#include "math/arith/polynomial.h"
#include "math/integrands/rational/radicals.h"

namespace reckon::fractions {
namespace {

constexpr size_t kMostConjugatedRoots = 3;  // Each doubles the degree.

// What multiplies the divisor to make it rational, and that product.
std::optional<std::pair<Expr, Expr>> cofactor_and_norm(const Expr& divisor, const Expr& x) {
  const std::vector<Radicand> radicands = innermost_radicands(divisor, x);
  if (radicands.size() > kMostConjugatedRoots) return std::nullopt;
  Expr cofactor = 1;
  Expr norm = divisor;
  for (const Radicand& radicand : radicands) {
    if (radicand.index != 2) return std::nullopt;
    const Expr conjugate = rewrite_down(norm, [&](const Expr& e) {
      return is_root_in(e, x) && e[0] == radicand.base ? std::optional(-e) : std::nullopt;
    });
    if (conjugate == norm) continue;
    cofactor = cofactor * conjugate;
    norm = cancel(expand(norm * conjugate));
  }
  return is_rational_function(norm, x) ? std::optional(std::pair(cofactor, factored(norm))) : std::nullopt;
}

// Each product of roots with exponents between 0 and 1, and the terms of its coefficient.
std::map<Expr, Exprs> by_their_roots(const Expr& sum, const Expr& x) {
  std::map<Expr, Exprs> groups;
  for (const Expr& term : terms_of(sum)) {
    Exprs roots;
    for (const Expr& factor : factors_of(term)) {
      if (is_root_in(factor, x)) roots.push_back(pow(factor[0], factor[1] - floor_of(factor[1].value())));
    }
    groups[mul(roots)].push_back(term / mul(roots));
  }
  return groups;
}

}  // namespace

std::optional<Expr> by_conjugates(const Expr& f, const Expr& x, Integrator& integrator) {
  Exprs plain;
  Exprs sums;
  for (const Expr& factor : factors_of(f)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (is_rational_function(base, x)) {
      plain.push_back(factor);
      continue;
    }
    if (!exponent.is_integer()) return std::nullopt;
    if (exponent.value() > 0) {
      sums.push_back(factor);
    } else if (const auto cleared = cofactor_and_norm(base, x)) {
      sums.push_back(pow(cleared->first, -exponent));
      plain.push_back(pow(cleared->second, exponent));
    } else {
      return std::nullopt;
    }
  }
  if (sums.empty()) return std::nullopt;
  Exprs terms;
  for (const auto& [roots, parts] : by_their_roots(expand(mul(sums)), x)) {
    const Expr coefficient = add(parts);
    if (!is_rational_function(coefficient, x)) return std::nullopt;
    const std::optional<Expr> found = integrator.integral(mul({factored(coefficient), roots, mul(plain)}), x);
    if (!found) return std::nullopt;
    terms.push_back(*found);
  }
  return add(terms);
}

}  // namespace reckon::fractions
