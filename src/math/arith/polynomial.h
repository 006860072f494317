// Polynomial and rational-function algebra on expressions.
#pragma once

#include "math/term/walk.h"

namespace reckon {

Expr expand(const Expr& e);       // Multiplies out; the insides of functions and roots stay as they are.
Expr expand_deep(const Expr& e);  // Those too.
std::pair<Expr, Expr> numerator_and_denominator(const Expr& e);  // Multiplied out, with no common factor.
Expr cancel(const Expr& e);
Expr rationalize(const Expr& e);  // Clears square roots of numbers, and i, from the denominator.

struct Factorization {
  Expr unit;                                   // A number.
  std::vector<std::pair<Expr, long>> factors;  // Negative exponents are the denominator's.
  Expr product() const;
};
Factorization factorization(const Expr& e);
Expr factored(const Expr& e);

bool is_polynomial(const Expr& e, const Expr& x);
bool is_rational_function(const Expr& e, const Expr& x);
bool is_rational_in_symbols(const Expr& e);  // Built from numbers and symbols by + - * / alone.
// Lowest first, with no zero at the top: none for 0. Gives nothing if it is not a polynomial in x.
std::optional<Exprs> coefficients(const Expr& e, const Expr& x);
std::optional<std::pair<Expr, Expr>> slope_and_offset(const Expr& e, const Expr& x);  // Of a*x + b, a not 0.
Expr from_coefficients(const Exprs& coefficients, const Expr& x);
// The terms of a sum grouped by their part that holds any of the variables.
std::map<Expr, Expr> collect_terms(const Expr& sum, const Exprs& variables);

// Over the field of whatever else the coefficients hold.
std::pair<Expr, Expr> divide(const Expr& f, const Expr& g, const Expr& x);
Expr inverse_modulo(const Expr& f, const Expr& modulus, const Expr& x);
Expr polynomial_gcd(const Expr& f, const Expr& g);
Expr resultant(const Expr& f, const Expr& g, const Expr& x);

struct PartialFraction {
  Expr above;  // Of lower degree than the base.
  Expr base;   // Irreducible.
  long power;
};
std::pair<Expr, std::vector<PartialFraction>> partial_fractions(const Expr& e,
                                                                const Expr& x);  // And the polynomial part.

}  // namespace reckon
