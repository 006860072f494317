// Arithmetic modulo a whole number, and what its powers cost.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// The longest timeout tests a prime of this size twice, in about half its time.
constexpr size_t kMostPrimalityDigits = 25'000;

Integer least_residue(const Integer& a, const Integer& m);                    // From 0 to |m| - 1, for m not 0.
Integer modular_power(const Integer& a, const Integer& k, const Integer& m);  // For k >= 0 and m > 0.
std::optional<Integer> modular_inverse(const Integer& a, const Integer& m);   // For m > 0.

bool has_more_digits(const Integer& n, size_t digits);
// Ends the call as `out_of_time` if so many powers modulo n, with exponents as long as n, cannot fit.
void require_time_for_powers(double count, const Integer& n);

}  // namespace reckon
