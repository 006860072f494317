// Series of rational functions and powers of the index, times a geometric factor or a wave.
#pragma once

#include "math/areas/sums/series_parts.h"
#include "math/arith/polynomial_roots.h"

namespace reckon {

// Of a part whose kernel is 1 or a power of a line. Fails as `unable` for any other.
Expr sum_by_lerch(const SeriesPart& part, const Expr& k, Premises& premises);

Expr sum_by_euler(const SeriesPart& part, const Expr& k, Premises& premises);  // Its kernel is harmonic(k + c).

// A function of k whose step from k to k + 1 is the rational function, in polygammas.
Expr rational_antidifference(const Expr& rational, const Expr& k, Premises& premises);

// Lerch's sum of z^k/(k + a)^s. Unless z is 1 or -1, the offset must be one that gives polylogarithms.
Expr lerch_sum(const Spiral& z, const Expr& s, const Expr& a, Premises& premises);
bool gives_polylogs(const Expr& a);
// That sum at the offset a, from its value at an offset that differs by a whole number.
Expr with_start_moved(const Expr& sum, const Spiral& z, const Expr& s, const Expr& from, const Expr& a);

bool runs_backward(const Expr& angle);  // True of one of an angle and its negative.
// The angle less a whole number of turns, from 0 to 2*pi. The ends are left out unless `closed`.
Expr in_first_turn(const Expr& angle, bool closed, Premises& premises);

// weight/(k + offset)^order.
struct SimplePole {
  Expr weight;
  Expr offset;
  long order;
};
// And the polynomial part.
std::pair<Expr, std::vector<SimplePole>> poles_of_ratio(const Expr& rational, const Expr& k, const Scope& scope);

// Of an irreducible polynomial, in radicals. A pair that looks complex is written with i.
Exprs radical_roots(const Expr& polynomial, const Expr& k, const Scope& scope);

}  // namespace reckon
