// Whether some values are the coefficients of a Laurent series at 0.
#pragma once

#include "math/language/op.h"

namespace reckon {

// By Cauchy's integral, for samples of the parameters. The values are given by their indices.
Check test_by_cauchy(const Expr& f, const Expr& x, const std::map<long, Expr>& values, const Scope& scope);

// For a ratio of polynomials in x alone, modulo large primes.
Check test_by_residues(const Expr& f, const Expr& x, const Integer& index, const Rational& value);

// A formula in n, with any branches of piecewise for its first values, claimed for each whole n from `from` on.
struct SeriesClaim {
  Expr f;
  Expr x;
  Expr value;
  Expr n;
  long from;
  bool is_whole = false;  // The coefficients before `from` are 0.
};
std::optional<Statement> is_series_of_ratio(const SeriesClaim& claim);
Check test_first_terms(const SeriesClaim& claim, const Scope& scope);

}  // namespace reckon
