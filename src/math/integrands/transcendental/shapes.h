// Reading the shape of an integrand, and writing an answer briefly.
#pragma once

#include "math/arith/trigonometry.h"
#include "math/integrands/common/integrator.h"

namespace reckon::transcendental {

constexpr Heads kWaves = kCircular | kHyperbolic;
constexpr Heads kInverses = "asin acos atan acot asec acsc asinh acosh atanh acoth asech acsch";
constexpr Heads kSpecials = "polylog erf erfc erfi Ei expint li Si Ci Shi Chi fresnels fresnelc uppergamma lowergamma";
// Each is defined by an integral, and so gets simpler when it is differentiated.
constexpr Heads kPrimitives = kInverses | kSpecials | "log";
constexpr long kHighestPower = 200;  // Of what is multiplied out or reduced step by step. The answer would fill pages.

struct Affine {  // offset + scale*core, where only the core holds x.
  Expr offset;
  Expr scale;
  Expr core;
};
Affine affine(const Expr& e, const Expr& x);
std::optional<Affine> as_line(const Expr& e, const Expr& x);
// As a/b, but equal sums always cancel: a number is not first multiplied into one.
Expr quotient_of(const Expr& a, const Expr& b);
// a/b, if its derivative is 0. It may hold x, as x/abs(x) does.
std::optional<Expr> constant_ratio(const Expr& a, const Expr& b, const Expr& x);

// The outermost calls and exponentials that hold x.
Exprs kernels_of(const Expr& e, const Expr& x);
bool is_algebraic(const Expr& e, const Expr& x);
bool is_radical(const Expr& e, const Expr& x);  // Its base holds x, and its exponent is constant and not whole.
bool holds_call(const Expr& e, const Heads& heads, const Expr& x);
// The product of the factors that pass, and that of the others.
std::pair<Expr, Expr> split_factors(const Expr& e, const Predicate& wanted);

// x as a function of t = e, where e is linear or a ratio of linear terms.
std::optional<Expr> solved_for(const Expr& x, const Expr& e, const Expr& t);

struct OfOneCall {  // amplitude*function, where s stands for the unit.
  Expr amplitude;   // Algebraic.
  Affine unit;      // Its core is the call.
  Expr s;
  Expr function;
};
std::optional<OfOneCall> of_one_call(const Expr& f, const Expr& x, const Heads& heads);

struct PowerTerm {
  Expr coefficient;  // Its derivative is 0, though it may hold x.
  Expr exponent;
};
std::optional<std::vector<PowerTerm>> in_powers_of(const Expr& e, const Expr& line, const Expr& x);

Expr slope_of_logarithm(const Expr& e, const Expr& x);  // e'/e, factor by factor.
// The derivative of a call, in lowest terms.
Expr slope_of(const Expr& function, const Expr& x);
Expr any_root(const Expr& e, long degree = 2);  // A short one, which need not be the principal one.
Expr briefest(const Exprs& forms);
Expr compact(const Expr& e);  // Factored, if that is shorter.
// Puts a value for t, and factors each sum that this makes if that is shorter.
Expr restored(const Expr& e, const Expr& t, const Expr& value);

// The terms, after products are multiplied into the sums that hold several kernels. a + b*log(x) stays whole.
Exprs spread(const Expr& e, const Expr& x);
Expr gathered(const Expr& e, const Expr& x);                      // One term for each product of kernels.
Expr scaled(const Expr& factor, const Expr& sum, const Expr& x);  // The factor goes to each term, if that is shorter.
std::optional<Expr> integral_of_terms(const Exprs& terms, const Expr& x, Integrator& integrator);

}  // namespace reckon::transcendental
