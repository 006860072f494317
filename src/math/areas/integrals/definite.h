// Definite integrals: closed forms by several methods, and the quadrature that checks them.
#pragma once

#include "math/evidence/check.h"
#include "math/evidence/quadrature.h"
#include "math/term/scope.h"

namespace reckon {

struct Integral {
  Expr f;
  Expr x;
  Expr low;
  Expr high;

  Exprs parameters() const { return symbols_except(list({f, low, high}), x); }
};

bool is_proper(const Integral& integral);  // It has no parameters, and is holomorphic on its finite range.
bool is_reversed(const Integral& integral, const Scope& scope);
Integral reversed(const Integral& integral);  // With the same value.
// Cut wherever the integrand may change form. If not every such place was found, its formula is kept whole.
std::vector<Integral> smooth_pieces(const Integral& whole, const Scope& scope);

// Each method gives a list that starts with the value, in which form it can leave an attempt.

// Limits of an antiderivative are taken on both sides of each place where it, or the integrand, may jump. After the
// value come the list of its conditions and the certificate for has_integral().
std::optional<Expr> by_antiderivative(const Integral& integral, const Scope& scope);
// Exponentials of a quadratic, times sines and cosines, over the whole line or half of it.
std::optional<Expr> by_gaussian_integral(const Integral& integral);
// A rational function times sines and cosines, over the whole line or half of it.
std::optional<Expr> by_residues(const Integral& integral, const Scope& scope);
// Euler's beta and gamma integrals, and their kin, with any exponents.
std::optional<Expr> by_euler_integrals(const Integral& integral);

Check check_definite(const Integral& integral, const Expr& value, const Scope& scope);
// Off the middle, where a symmetric integrand often has its one bad point.
Expr place_to_cut(const Expr& low, const Expr& high);
Check check_no_value(const Integral& integral, const Scope& scope);

}  // namespace reckon
