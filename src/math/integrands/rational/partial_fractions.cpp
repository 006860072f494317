#include "math/integrands/rational/partial_fractions.h"

namespace reckon::fractions {
namespace {

Dense reversed(const Dense& p) { return Dense(Scalars(p.coefficients().rbegin(), p.coefficients().rend())); }

Dense power_modulo(const Dense& base, long exponent, const Dense& modulus) {
  if (exponent == 1) return base % modulus;
  const Dense half = power_modulo(base, exponent / 2, modulus);
  return (exponent % 2 == 0 ? half * half : half * half * base) % modulus;
}

std::vector<Dense> numerators_at_line(const Product& f, const Factor& pole) {
  const long terms = -pole.exponent;
  Dense series = Dense::constant(f.unit);
  for (const Factor& other : f.factors) {
    if (&other == &pole) continue;
    series = Dense::product(series, series_power(in_powers_of(other.base, pole.base), other.exponent, terms), terms);
  }
  std::vector<Dense> numerators;
  for (long k = 0; k < terms; ++k) numerators.push_back(Dense::constant(series[k]));
  return numerators;
}

}  // namespace

long degree_of(const Product& f) {
  long degree = 0;
  for (const Factor& factor : f.factors) degree += factor.exponent * factor.base.degree();
  return degree;
}

Dense in_powers_of(const Dense& p, const Dense& line) {
  const Scalar scale = line[1].power(-1);
  const Scalar root = -line[0] * scale;
  Scalars taylor;
  if (root.is_zero()) {
    for (long k = 0; k <= p.degree(); ++k) taylor.push_back(p[k] * scale.power(k));
  } else {
    for (Dense slope = p; !slope.is_zero(); slope = slope.slope() * (scale / std::ssize(taylor)))
      taylor.push_back(slope.value_at(root));
  }
  return Dense(std::move(taylor));
}

Dense expansion_at_infinity(const Product& f, const Dense& line) {
  const long terms = degree_of(f) + 1;
  if (terms <= 0) return {};
  Dense series = Dense::constant(f.unit);
  for (const auto& [base, exponent] : f.factors)
    series = Dense::product(series, series_power(reversed(in_powers_of(base, line)), exponent, terms), terms);
  return series;
}

void join_mirrored_poles(Product& f) {
  const Dense opposite = Dense::monomial(-1, 1);
  for (auto first = f.factors.begin(); first != f.factors.end(); ++first) {
    const auto second = std::find_if(first + 1, f.factors.end(), [&](const Factor& other) {
      return other.exponent < 0 && other.exponent == first->exponent && other.base.degree() == first->base.degree() &&
             (first->base.at(opposite) % other.base).is_zero();
    });
    if (second == f.factors.end()) continue;
    first->base = first->base * second->base;
    f.factors.erase(second);
  }
}

std::vector<Dense> numerators_at(const Product& f, const Factor& pole) {
  const Dense& p = pole.base;
  if (-pole.exponent * p.degree() > kHighestDegree) fail(Fault::too_large, "The degree is over {}.", kHighestDegree);
  if (p.degree() == 1) return numerators_at_line(f, pole);
  const Dense block = p.power(-pole.exponent);
  Dense above = Dense::constant(f.unit);
  Dense below = Dense::constant(1);
  Dense reciprocal = below;
  for (const Factor& other : f.factors) {
    if (&other == &pole) continue;
    Dense& side = other.exponent > 0 ? above : below;
    side = side * power_modulo(other.base, std::abs(other.exponent), block) % block;
    if (other.exponent < 0) reciprocal = reciprocal * power_modulo(inverse(other.base, p), -other.exponent, p) % p;
  }
  std::vector<Dense> numerators;
  for (long k = -pole.exponent; k > 0; --k) {
    numerators.push_back(above % p * reciprocal % p);
    if (k > 1) above = (above - numerators.back() * below) / p;
  }
  return numerators;
}

}  // namespace reckon::fractions
