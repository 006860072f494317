// Formulas for sums and products between whole bounds. Each is derived, and holds from the empty range up wherever the
// terms have values and the premises hold, with what it adds to them.
#pragma once

#include "math/areas/sums/premises.h"

namespace reckon {

// `kind` is Kind::add or Kind::mul. With no result, the premises are as they were.
std::optional<Expr> finite_total(Kind kind, const Range& range, Premises& premises);

// The rest is for its methods, which may leave conditions behind when they give nothing.

std::optional<Expr> total_by_stretches(Kind kind, const Range& range, Premises& premises);  // abs, min, piecewise, ...
std::optional<Expr> sum_by_blocks(const Range& sum, Premises& premises);                    // floor, ceil and mod.
// A rational function of waves whose angle makes a whole turn or half of one.
std::optional<Expr> total_over_roots_of_unity(Kind kind, const Range& range, Premises& premises);

// The terms that are a ratio of polynomials in the index times one core, such as 2^k*binomial(n, k).
struct SimilarTerms {
  Range sum;  // Its term is as it was written, and so has no pole that only the ratio has.
  Expr ratio;
  Expr core;
};
std::optional<Expr> sum_of_ratio(const Range& sum, Premises& premises);
std::optional<Expr> sum_by_parts(const SimilarTerms& terms, Premises& premises);
std::optional<Expr> sum_of_powers(const SimilarTerms& terms, Premises& premises);
std::optional<Expr> sum_by_gosper(const SimilarTerms& terms, Premises& premises);
std::optional<Expr> sum_as_incomplete_gamma(const SimilarTerms& terms, Premises& premises);
std::optional<Expr> sum_by_zeilberger(const SimilarTerms& terms, Premises& premises);

Expr total_of_terms(Kind kind, const Range& range);  // One by one. Their count is a small number.
// Whether the formula is exactly the sum where the count n has this value, or the terms then have no sum.
bool is_sum_at(const Expr& formula, const Range& sum, const Expr& n, const Expr& value);

}  // namespace reckon
