// Partial fractions of a product of powers of coprime polynomials, from its expansions at its poles and at infinity.
// No power is multiplied out further than the expansion needs.
#pragma once

#include "math/integrands/rational/dense.h"

namespace reckon::fractions {

long degree_of(const Product& f);
// The polynomial part, as the coefficients of line^degree, line^(degree - 1) and so on.
Dense expansion_at_infinity(const Product& f, const Dense& line);
// The numerators over base^n, base^(n - 1), ..., base, for the factor base^-n of f.
std::vector<Dense> numerators_at(const Product& f, const Factor& pole);
Dense in_powers_of(const Dense& p, const Dense& line);
// p(x)*p(-x) is a polynomial in x^2, whose fractions are half as many.
void join_mirrored_poles(Product& f);

}  // namespace reckon::fractions
