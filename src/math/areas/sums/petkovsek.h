// Closed solutions of homogeneous linear recurrences.
#pragma once

#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"

namespace reckon {

// n^j*root^n. With conjugates, the root above the real line gives sines and cosines for both.
Exprs power_basis(const std::vector<Root>& roots, const Expr& n, bool has_conjugates);

// Solutions of c[0]*a(n) + c[1]*a(n + 1) + ... = 0 whose ratio of one term to the last is a ratio of polynomials. They
// are independent, and hold from `start` on.
Exprs hypergeometric_solutions(const Exprs& c, const Expr& n, const Expr& start, const Scope& scope);

// With monic factors, and with each quadratic in n split by radicals.
Factorization split_factorization(const Expr& e, const Expr& n, const Scope& scope);

}  // namespace reckon
