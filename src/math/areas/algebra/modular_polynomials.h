// expand, quo, rem and gcd with a modulus. Each coefficient of a result is a whole number from 0 to modulus - 1.
#pragma once

#include "math/areas/algebra/divisors.h"
#include "math/areas/algebra/polynomials.h"

namespace reckon {

template <typename Plain>
struct WithModulus : Plain {
  using Plain::Plain;
  std::optional<Integer> modulus = this->optional("modulus", takes::integer);
};

// A method, a statement or a test that is the first function with no modulus, and the second with one.
template <auto kPlain, auto kModular>
constexpr auto by_modulus =
    [](const auto& q, const auto&... rest) { return q.modulus ? kModular(q, rest...) : kPlain(q, rest...); };

Candidate expansion_modulo(const WithModulus<DeepForm>& q);
std::optional<Statement> is_expansion_modulo(const WithModulus<DeepForm>& q, const Candidate& answer);
Check test_expansion_modulo(const WithModulus<DeepForm>& q, const Candidate& answer);

// The witness of each is the other.
Candidate quotient_modulo(const WithModulus<TwoPolynomials>& q);
Candidate remainder_modulo(const WithModulus<TwoPolynomials>& q);
std::optional<Statement> is_quotient_modulo(const WithModulus<TwoPolynomials>& q, const Candidate& answer);
std::optional<Statement> is_remainder_modulo(const WithModulus<TwoPolynomials>& q, const Candidate& answer);

// It is monic. The witnesses are, for each value, its quotient by the gcd and its multiplier in Bezout's identity.
Candidate gcd_modulo(const WithModulus<Values>& q);
std::optional<Statement> is_gcd_modulo(const WithModulus<Values>& q, const Candidate& answer);

}  // namespace reckon
