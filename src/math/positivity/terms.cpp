#include "math/positivity/terms.h"

#include <cmath>
#include "math/term/effort.h"

namespace reckon {

ulong key_of_variable(size_t x) {
  constexpr ulong kScatter = 0x9e3779b97f4a7c15;  // Odd, with no pattern in its bits.
  ulong key = kScatter;
  for (size_t i = 0; i < x; ++i) key *= kScatter;
  return key;
}

ulong key_of_exponents(const Exponents& exponents) {
  const ulong base = key_of_variable(0);
  ulong key = 0;
  for (size_t x = exponents.size(); x-- > 0;) key = (key + exponents[x]) * base;
  return key;
}

RoughTerms::RoughTerms(const Poly& p) {
  spend_steps(p.length() / 2);
  const fmpq_mpoly_struct* raw = p;
  const long double content = roughly(fmpq_numref(raw->content)) / roughly(fmpq_denref(raw->content));
  Exponents exponents;
  places_.reserve(p.length());
  for (long i = 0, length = p.length(); i < length; ++i) {
    read_exponents(p, i, exponents);
    terms_.push_back({key_of_exponents(exponents), content * roughly(raw->zpoly->coeffs + i)});
    places_.emplace(terms_.back().key, i);
  }
}

std::optional<long> RoughTerms::place_of(ulong key) const {
  const auto found = places_.find(key);
  return found == places_.end() ? std::nullopt : std::optional(found->second);
}

long double roughly(const fmpz* whole) {
  slong exponent = 0;
  const long double mantissa = fmpz_get_d_2exp(&exponent, whole);
  return std::ldexp(mantissa, static_cast<int>(exponent));
}

Rational rounded_down(long double positive, int bits) {
  if (!std::isfinite(positive)) fail(Fault::too_large, "A coefficient is too large to estimate.");
  int exponent = 0;
  const long double mantissa = std::frexp(positive, &exponent);
  const Rational whole(static_cast<double>(std::floor(std::ldexp(mantissa, bits))));
  return exponent >= bits ? Rational(whole << (exponent - bits)) : Rational(whole >> (bits - exponent));
}

}  // namespace reckon
