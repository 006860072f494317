// Statements about matrices, each of which is a list of rows.
#pragma once

#include "math/arith/matrix.h"

namespace reckon {

inline Expr is_product(const Expr& a, const Expr& b, const Expr& c) {
  return predicate("product", {a, b, c});
}  // a*b = c.
inline Expr is_transpose(const Expr& a, const Expr& b) { return predicate("transpose", {a, b}); }
inline Expr has_determinant(const Expr& a, const Expr& value) { return predicate("determinant", {a, value}); }
// The list holds each eigenvalue as often as it is a root of the characteristic polynomial.
inline Expr has_spectrum(const Expr& a, const Exprs& values) { return predicate("spectrum", {a, list(values)}); }
// With symbols, the certificate is a minor that is not 0: the list of its rows, that of its columns, and its value.
inline Expr has_rank_at_least(const Expr& a, size_t rank) {
  return predicate("rank at least", {a, static_cast<long>(rank)});
}
// Each row of b is a whole combination of the rows of a. The certificate is the matrix of the multiples.
inline Expr spans_over_integers(const Expr& a, const Expr& b) { return predicate("spans", {a, b}); }
// The scalar is not 0 wherever `question` has a value.
inline Expr is_not_zero(const Expr& value, const Expr& question) { return predicate("not zero", {value, question}); }
// No member of the list is less than the one before it.
inline Expr is_rising(const Exprs& values) { return predicate("rising", {list(values)}); }

inline Expr is_upper_triangular(const Expr& a) { return predicate("upper triangular", {a}); }
inline Expr is_reduced_echelon(const Expr& a) { return predicate("reduced echelon", {a}); }
inline Expr is_jordan_matrix(const Expr& a) { return predicate("jordan matrix", {a}); }
// Whole and in echelon form. Each pivot is positive, and each entry above it is less than it and not negative.
inline Expr is_hermite_form(const Expr& a) { return predicate("hermite form", {a}); }
// Whole and diagonal. Each diagonal entry divides the next, and none is negative.
inline Expr is_smith_form(const Expr& a) { return predicate("smith form", {a}); }
// The rows are whole, independent and LLL-reduced, with delta = 3/4 and eta = 13/25.
inline Expr is_lll_reduced(const Expr& a) { return predicate("lll reduced", {a}); }

Expr reciprocals_of(const Expr& value);  // If nothing that these divide by is 0, the value is not 0.

}  // namespace reckon
