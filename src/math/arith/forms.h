// Changes of variable in polynomials of a Ring, whose generators are named by their places.
#pragma once

#include "math/arith/ring.h"

namespace reckon {

using Exponents = std::vector<ulong>;

Poly monomial_of(const Ring& ring, const Exponents& exponents, const Rational& coefficient = 1);
Poly variable_of(const Ring& ring, size_t x);
long total_degree(const Poly& p);  // -1 for 0.
bool is_homogeneous(const Poly& p);
int sign_of_term(const Poly& p, long place);
void read_exponents(const Poly& p, long place, Exponents& exponents);

// The terms for which `change` gives true, with the exponents that it leaves.
Poly with_exponents(const Ring& ring, const Poly& p, const std::function<bool(Exponents&)>& change);
// The A_j, for j below `count`, with p(x) = sum of x^j*A_j(x^count).
std::vector<Poly> by_residues_of(const Ring& ring, const Poly& p, size_t x, ulong count);
Poly homogenized(const Ring& ring, const Poly& p, size_t unit);
// p at x = above/below, times the power of `below` that is its degree in x.
Poly at_ratio(const Ring& ring, const Poly& p, size_t x, const Ratio& value);
// p(x + n*y, d*y), where the slope is n/d.
Poly sheared(const Ring& ring, const Poly& p, size_t x, size_t y, const Rational& slope);
Poly root_of_square_factor(const Ring& ring, const Poly& p);  // The greatest whose square divides p.

// As one list, in which each coefficient is followed by its exponents. Reading fails on any other shape.
Expr as_numbers(const Poly& p);
Poly from_numbers(const Ring& ring, const Expr& numbers);

}  // namespace reckon
