// The methods of this family. Each file opens with its mathematics.
#pragma once

#include "math/integrands/transcendental/shapes.h"

namespace reckon::transcendental {

FamilyMethod by_harmonics;             // harmonics.cpp
FamilyMethod by_wave_fractions;        // wave_fractions.cpp
FamilyMethod by_exponential_variable;  // exponentials.cpp
FamilyMethod by_rational_multiple;
FamilyMethod by_gauss_in_exponentials;
FamilyMethod by_roots_of_waves;  // wave_roots.cpp
FamilyMethod by_lowering_polynomial;
FamilyMethod by_inverse_function;  // inverse_functions.cpp
FamilyMethod by_half_angle;
FamilyMethod by_algebraic_exponential;
FamilyMethod by_inverse_exponential;  // inverse_exponentials.cpp
FamilyMethod by_logarithm;            // logarithms.cpp
FamilyMethod by_primitives;           // primitives.cpp
FamilyMethod by_raising_order;        // ladders.cpp
FamilyMethod by_constant_slope;       // substitutions.cpp
FamilyMethod by_lambert_function;
FamilyMethod by_inner_power;
FamilyMethod by_inner_function;
FamilyMethod by_lowering_denominator;

// The product of at most two functions with rational derivatives, times a rational function with simple poles.
std::optional<Expr> by_splitting_logarithms(const Expr& fraction, const Exprs& units, const Expr& x);

// g(x) as form(t), where t = x^exponent.
struct InPower {
  Expr form;
  Expr exponent;
};
std::optional<InPower> in_power(const Expr& g, const Expr& x, const Expr& t);

// The kernels as powers of one exponential, for which t stands. Other x stay.
struct InExponential {
  Expr form;
  Expr value;  // Of t.
  Expr rate;   // The derivative of its logarithm.
};
std::optional<InExponential> in_one_exponential(const Expr& f, const Expr& x, const Expr& t);

}  // namespace reckon::transcendental
