#include "math/integrands/rational/dense.h"

#include <numeric>

#include "math/term/effort.h"

namespace reckon::fractions {

Dense::Dense(Scalars coefficients) : coefficients_(std::move(coefficients)) {
  while (!coefficients_.empty() && coefficients_.back().is_zero()) coefficients_.pop_back();
}

Dense Dense::monomial(const Scalar& value, long degree) {
  spend_steps(degree);
  Scalars c(degree + 1);
  c.back() = value;
  return Dense(std::move(c));
}

const Scalar& Dense::operator[](long k) const {
  static const Scalar zero;
  return k >= 0 && k <= degree() ? coefficients_[k] : zero;
}

long Dense::step() const {
  long step = 0;
  for (long k = 1; k <= degree(); ++k) step = coefficients_[k].is_zero() ? step : std::gcd(step, k);
  return step;
}

bool Dense::is_numeric() const {
  return std::ranges::all_of(coefficients_, [](const Scalar& c) {
    return std::ranges::none_of(c.powers, [](const auto& power) { return power.first->expr().has_symbols(); });
  });
}

Dense Dense::slope() const {
  Scalars c;
  for (long k = 1; k <= degree(); ++k) c.push_back(coefficients_[k] * k);
  return Dense(std::move(c));
}

Dense Dense::power(long exponent) const {
  if (exponent < 2) return exponent == 0 ? constant(1) : *this;
  const Dense half = power(exponent / 2);
  return exponent % 2 == 0 ? half * half : half * half * *this;
}

Dense Dense::at(const Dense& inner) const {
  Dense value;
  for (long k = degree(); k >= 0; --k) value = value * inner + constant(coefficients_[k]);
  return value;
}

Scalar Dense::value_at(const Scalar& place) const {
  Scalars terms;
  for (long k = 0; k <= degree(); ++k) {
    if (!coefficients_[k].is_zero()) terms.push_back(coefficients_[k] * place.power(k));
  }
  return sum(terms);
}

Dense Dense::deflated(long k) const {
  Scalars c;
  for (long j = 0; j <= degree(); j += k) c.push_back(coefficients_[j]);
  return Dense(std::move(c));
}

Dense Dense::inflated(long k) const {
  Scalars c(std::max(degree() * k + 1, 0L));
  for (long j = 0; j <= degree(); ++j) c[j * k] = coefficients_[j];
  return Dense(std::move(c));
}

Dense Dense::factored() const {
  Scalars c;
  for (const Scalar& each : coefficients_) c.push_back(each.factored());
  return Dense(std::move(c));
}

std::pair<Scalar, Expr> Dense::content_and_rest(const Expr& variable) const {
  if (is_zero()) return {0, 1};
  const Dense apart = factored();
  const Scalar content = common_factor(apart.coefficients_) * sgn(apart.leading().number);
  return {content, (apart * content.power(-1)).to_expr(variable)};
}

Expr Dense::times(const Expr& variable, Exprs factors) const {
  const auto [content, rest] = content_and_rest(variable);
  factors.push_back(rest);
  return content.times(std::move(factors));
}

Expr Dense::to_expr(const Expr& variable) const {
  Exprs terms;
  for (long k = 0; k <= degree(); ++k) {
    if (!coefficients_[k].is_zero()) terms.push_back(coefficients_[k].times({pow(variable, k)}));
  }
  return add(terms);
}

Dense operator+(const Dense& a, const Dense& b) {
  Scalars c;
  for (long k = 0; k <= std::max(a.degree(), b.degree()); ++k) c.push_back(a[k] + b[k]);
  return Dense(std::move(c));
}

Dense operator*(const Dense& a, const Scalar& b) {
  Scalars c;
  for (const Scalar& each : a.coefficients_) c.push_back(each * b);
  return Dense(std::move(c));
}

Dense Dense::product(const Dense& a, const Dense& b, long terms) {
  Scalars c;
  Scalars parts;
  for (long k = 0; k < terms && k <= a.degree() + b.degree(); ++k) {
    parts.clear();
    spend_steps(1);
    for (long j = std::max(0L, k - b.degree()); j <= std::min(k, a.degree()); ++j) {
      if (!a[j].is_zero() && !b[k - j].is_zero()) parts.push_back(a[j] * b[k - j]);
    }
    c.push_back(sum(parts));
  }
  return Dense(std::move(c));
}

std::pair<Dense, Dense> Dense::divided(const Dense& a, const Dense& b) {
  if (b.is_zero()) fail(Fault::unable, "Two factors share a root. Simplify the input first.");
  const long n = b.degree();
  if (a.degree() < n) return {Dense(), a};
  const Scalar scale = b.leading().power(-1);
  Scalars quotient(a.degree() - n + 1);
  Scalars remainder(n);
  for (long k = a.degree(); k >= 0; --k) {
    Scalars parts = {a[k]};
    for (long j = std::max(0L, k - n + 1); j <= std::min(k, a.degree() - n); ++j) {
      if (!b[k - j].is_zero()) parts.push_back(-quotient[j] * b[k - j]);
    }
    (k >= n ? quotient[k - n] : remainder[k]) = k >= n ? sum(parts) * scale : sum(parts);
  }
  return {Dense(std::move(quotient)), Dense(std::move(remainder))};
}

// Comparing coefficients in p*(p^e)' = e*p'*p^e.
Dense series_power(const Dense& base, long exponent, long terms) {
  if (exponent == 1) return base;
  if (exponent > 0 || base.degree() == 0) terms = std::min(terms, exponent * base.degree() + 1);
  if (terms > kHighestDegree) fail(Fault::too_large, "The answer has over {} terms.", kHighestDegree);
  const Scalar first = base[0].factored();
  const Scalar scale = first.power(-1);
  Scalars c = {first.power(exponent)};
  for (long k = 1; k < terms; ++k) {
    Scalars parts;
    for (long j = 1; j <= std::min(k, base.degree()); ++j) parts.push_back(base[j] * c[k - j] * (exponent * j - k + j));
    c.push_back(sum(parts) * scale / k);
  }
  return Dense(std::move(c));
}

std::pair<Dense, Dense> small_multiple(const Dense& value, const Dense& modulus, long degree) {
  std::pair<Dense, Dense> older = {modulus, Dense()};
  std::pair<Dense, Dense> newer = {value % modulus, Dense::constant(1)};
  while (newer.first.degree() > degree) {
    auto [quotient, remainder] = Dense::divided(older.first, newer.first);
    older = std::exchange(newer, {std::move(remainder), older.second - quotient * newer.second});
  }
  return newer;
}

Dense inverse(const Dense& value, const Dense& modulus) {
  const auto [remainder, multiplier] = small_multiple(value, modulus, 0);
  return (multiplier * remainder[0].power(-1)).factored();
}

Product as_product(const Scalar& value, Field& field) {
  Product product{Scalar(value.number), {}};
  for (const auto& [atom, exponent] : value.powers) {
    if (field.degree(*atom) == 0) {
      product.unit.powers.emplace_back(atom, exponent);
      continue;
    }
    Dense base(field.coefficients(*atom));
    if (atom->is_shown_negated.value_or(base.leading().number < 0)) {
      base = base * -1;
      if (exponent % 2 != 0) product.unit = -product.unit;
    }
    product.factors.push_back({std::move(base), exponent});
  }
  return product;
}

std::vector<Dense> irreducible_factors(const Dense& p, Field& field) {
  if (p.degree() == 1) return {p};
  std::vector<Dense> bases;
  for (Factor& factor : as_product(p.value_at(field.variable()).factored(), field).factors)
    bases.push_back(std::move(factor.base));
  return bases;
}

std::pair<Dense, Dense> as_fraction(const Scalar& value, Field& field) {
  const Product product = as_product(value, field);
  std::pair<Dense, Dense> sides = {Dense::constant(product.unit), Dense::constant(1)};
  for (const auto& [base, exponent] : product.factors) {
    Dense& side = exponent > 0 ? sides.first : sides.second;
    side = side * base.power(std::abs(exponent));
  }
  return sides;
}

}  // namespace reckon::fractions
