// What the kernel can say of whole numbers.
#pragma once

#include "math/arith/pari.h"

namespace reckon {

// PARI's proof takes seconds at this size, and its time grows as the fourth power. Mersenne numbers have their own.
constexpr size_t kMostProvedDigits = 600;

// is_prime(n), or its negation. The empty proof settles either, and never proves a prime that is only probable.
Expr primality(const Integer& n, bool is_prime = true);

// A tower is a whole number, or a raw sum, product or power of towers whose exponents are not negative.
// This is mod(tower, m). The empty proof works out each one in a relation, as it does mod(number, number). Only where
// an exponent is itself a raw tower does the rule "remainder" need a certificate: a period of the powers modulo m, then
// a period of the powers modulo that, and so on.
Expr remainder_of(const Expr& tower, const Expr& m);
bool has_known_remainder(const Expr& relation);
// A bound from below, which may be far from sharp. Fails as `too_large` if the signs in the tower are not plain.
Integer lower_bound_of_tower(const Expr& tower);

// The primes rise, the exponents are positive, and their product is n.
Expr factors_into(const Integer& n, const PrimePowers& powers);

// For each of these, the certificate is as_pairs() of the prime powers of the first argument, which is positive.
Exprs as_pairs(const PrimePowers& powers);
Expr has_divisors(const Integer& n, const Expr& all);                        // The positive ones, rising.
Expr has_square_roots(const Integer& m, const Integer& a, const Expr& all);  // Of a, from 0 to m - 1, rising.
Expr is_order_of(const Integer& k, const Integer& a, const Integer& m);      // The least k > 0 with a^k = 1 modulo m.
Expr has_totient(const Integer& n, const Expr& value);
Expr has_moebius(const Integer& n, const Expr& value);
Expr has_divisor_sum(const Integer& n, const Integer& k, const Expr& value);  // Of their kth powers.

}  // namespace reckon
