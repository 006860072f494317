// The values gamma(j/n) are positive, so reflection and Gauss's multiplication theorem are linear equations between
// their logarithms. Elimination leaves a basis, in which those with small denominators and numerators are kept.
#include <algorithm>
#include "math/kernel/nearly_everywhere.h"
#include "math/kernel/special_forms.h"

namespace reckon {
namespace {

constexpr long kLargestGammaDenominator = 120;  // There are about twice as many equations.

// Each is the product of its factors to their exponents. Roots are taken only at the end, of positive factors.
using Monomial = std::map<Expr, Rational>;

void multiply_by_power(Monomial& product, const Monomial& factor, const Rational& times) {
  for (const auto& [base, exponent] : factor) {
    product[base] += exponent * times;
    if (product[base] == 0) product.erase(base);
  }
}

bool is_rational_gamma(const Expr& e) {
  return e.is_call("gamma") && e[0].is_number() && e[0].value() > 0 && e[0].value() < 1;
}

class GammaRelations {
 public:
  explicit GammaRelations(long n) {
    for (long j = 1; 2 * j < n; ++j)
      take({{gamma(j, n), 1}, {gamma(n - j, n), 1}, {sin(pi() * rational(j, n)), 1}, {pi(), -1}});
    for (const auto& factor : small_factors(n)) {
      const long p = factor.first.get_si();
      for (long j = 1; j * p < n; ++j) {
        Monomial one = {{2 * pi(), rational(1 - p, 2).value()}, {p, (rational(p * j, n) - rational(1, 2)).value()}};
        multiply_by_power(one, {{gamma(p * j, n), 1}}, -1);
        for (long k = 0; k < p; ++k) multiply_by_power(one, {{gamma(j + k * n / p, n), 1}}, 1);
        take(std::move(one));
      }
    }
  }

  Expr in_basis(const Expr& value) const {
    Exprs factors;
    for (const auto& [base, exponent] : reduced({{value, 1}})) factors.push_back(pow(base, exponent));
    return mul(factors);
  }

 private:
  static Expr gamma(long j, long n) { return call("gamma", {rational(j, n)}); }

  // A later relation holds no gamma that an earlier one removes.
  Monomial reduced(Monomial product) const {
    for (const auto& [removed, one] : relations_) {
      if (const auto own = product.find(removed); own != product.end())
        multiply_by_power(product, one, -own->second / one.at(removed));
    }
    return product;
  }

  // Of a product that is 1.
  void take(Monomial one) {
    one = reduced(std::move(one));
    Exprs gammas;
    for (const auto& factor : one) {
      if (is_rational_gamma(factor.first)) gammas.push_back(factor.first);
    }
    const auto height = [](const Expr& g) { return std::pair(g[0].value().get_den(), g[0].value().get_num()); };
    if (!gammas.empty()) relations_.emplace_back(std::ranges::max(gammas, {}, height), std::move(one));
  }

  std::vector<std::pair<Expr, Monomial>> relations_;
};

}  // namespace

Expr in_basis_of_rational_gammas(const Expr& e) {
  Exprs gammas = generators_among(e, "gamma");
  std::erase_if(gammas, std::not_fn(is_rational_gamma));
  Integer n = 1;
  for (const Expr& gamma : gammas) n = lcm(n, gamma[0].value().get_den());
  if (gammas.size() < 2 || n > kLargestGammaDenominator) return e;
  const GammaRelations relations(n.get_si());
  return rewrite_generators(
      e, [&](const Expr& part) { return is_rational_gamma(part) ? relations.in_basis(part) : part; });
}

}  // namespace reckon
