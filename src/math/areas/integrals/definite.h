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

// Splits the range wherever the integrand may change form. There are no parameters.
std::optional<Estimate> quadrature(const Integral& integral, long digits, const Scope& scope);
// inf or -inf, if the integrand is too large next to some end. Fails with `undefined` if it has no value for that
// reason.
std::optional<Expr> divergence(const Integral& integral, const Scope& scope);

// Limits of an antiderivative are taken on both sides of each place where it, or the integrand, may jump.
// Like the methods below, it gives a list: the value, then any conditions that it needs. A last item `true` says that
// the fundamental theorem proves it.
std::optional<Expr> by_antiderivative(const Integral& integral, const Scope& scope);
// Exponentials of a quadratic, times sines and cosines, over the whole line or half of it.
std::optional<Expr> by_gaussian_integral(const Integral& integral, const Scope& scope);
// A rational function times sines and cosines, over the whole line or half of it.
std::optional<Expr> by_residues(const Integral& integral, const Scope& scope);
// Euler's beta and gamma integrals, and their kin, with any exponents.
std::optional<Expr> by_euler_integrals(const Integral& integral, const Scope& scope);

Check check_definite(const Integral& integral, const Expr& value, const Scope& scope);

}  // namespace reckon
