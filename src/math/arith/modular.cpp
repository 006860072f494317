#include "math/arith/modular.h"

#include <cmath>

#include "math/term/effort.h"

namespace reckon {

Integer least_residue(const Integer& a, const Integer& m) {
  Integer r;
  mpz_mod(r.get_mpz_t(), a.get_mpz_t(), m.get_mpz_t());
  return r;
}

Integer modular_power(const Integer& a, const Integer& k, const Integer& m) {
  Integer power;
  mpz_powm(power.get_mpz_t(), a.get_mpz_t(), k.get_mpz_t(), m.get_mpz_t());
  return power;
}

std::optional<Integer> modular_inverse(const Integer& a, const Integer& m) {
  Integer inverse;
  return mpz_invert(inverse.get_mpz_t(), a.get_mpz_t(), m.get_mpz_t()) != 0 ? std::optional(inverse) : std::nullopt;
}

bool has_more_digits(const Integer& n, size_t digits) {
  const size_t about = mpz_sizeinbase(n.get_mpz_t(), 10);  // It may be one too many.
  return (about == digits + 1 ? Integer(::abs(n)).get_str().size() : about) > digits;
}

void require_time_for_powers(double count, const Integer& n) {
  constexpr double kDigitsInASecond = 6500;  // Measured with GMP 6.2.
  constexpr double kCostExponent = 2.5;      // One product for each bit, and GMP's take about the power 1.5.
  const auto digits = static_cast<double>(mpz_sizeinbase(n.get_mpz_t(), 10));
  require_time(count * std::pow(digits / kDigitsInASecond, kCostExponent));
}

}  // namespace reckon
