#include "math/integrands/waves/short_sums.h"

#include "math/arith/polynomial.h"
#include "math/integrands/common/wave_form.h"

namespace reckon::wave_family {
namespace {

bool is_binomial(const Expr& e) { return e.is(Kind::add) && e.size() == 2; }

// (a - b)^k*(a + b)^k becomes (a^2 - b^2)^k.
void join_conjugates(Factorization& product) {
  for (auto& [base, exponent] : product.factors) {
    for (auto& [other, own] : product.factors) {
      if (own != exponent || !is_binomial(base) || !is_binomial(other)) continue;
      if (base[0] != other[0] || base[1] != -other[1] || exponent > 0) continue;
      base = expand(base * other);
      other = 1;
    }
  }
}

// The unit that makes a sum the base of one of the roots in a product, or else 1.
Expr unit_to_join(const Expr& sum, const Expr& product) {
  for (const Expr& factor : factors_of(product)) {
    if (!factor.is(Kind::pow) || factor[1].is_integer() || !sum.is(Kind::add) || factor[0].size() != sum.size())
      continue;
    for (const Expr& unit : {Expr(-1), imaginary_unit(), -imaginary_unit()}) {
      if (expand(unit * sum) == factor[0]) return unit;
    }
  }
  return 1;
}

}  // namespace

Expr factored_times(const Expr& coefficient, const Expr& part) {
  Exprs factors = {part};
  Exprs sums;
  for (const Expr& factor : factors_of(coefficient)) {
    const auto [base, exponent] = base_and_exponent(factor);
    (base.is(Kind::add) && exponent.is_integer() ? sums : factors).push_back(factor);
  }
  for (const Expr& sum : sums) {
    const auto [base, times] = base_and_exponent(sum);
    Factorization product = factorization(base);
    join_conjugates(product);
    factors.push_back(pow(product.unit, times));
    for (const auto& [factor, exponent] : product.factors) {
      const Expr count = times * exponent;
      const Expr unit = unit_to_join(factor, coefficient);
      factors.push_back(pow(unit, -count));
      factors.push_back(factor.has_symbols() ? pow(unit == 1 ? factor : expand(unit * factor), count)
                                             : rationalize(pow(unit * factor, count)));
    }
  }
  return mul(factors);
}

void TermSum::add(const Expr& coefficient, const Expr& e) {
  for (const Expr& term : terms_of(e)) {
    const auto [own, part] = split_free_factor(term, x_);
    if (part.is(Kind::add)) {
      add(coefficient * own, part);
    } else {
      coefficients_[part].push_back(coefficient * own);
    }
  }
}

Expr TermSum::total() const {
  Exprs terms;
  for (const auto& [part, summands] : coefficients_) terms.push_back(factored_times(reckon::add(summands), part));
  return reckon::add(terms);
}

}  // namespace reckon::wave_family
