// Terms that hold dirac: how they are taken apart, and what they do to a smooth function.
#pragma once

#include "math/areas/integrals/definite.h"
#include "math/term/impulse.h"

namespace reckon {

// factor*dirac(argument, order), where the argument holds the variable and the factor may.
struct ImpulsiveTerm {
  Expr factor;
  Expr argument;
  long order;
};

struct Signal {
  Signal(const Expr& f, const Expr& x);  // Fails as `unable` unless f is linear in its impulses.

  Expr regular;
  std::vector<ImpulsiveTerm> impulsive;
};

// weight*dirac(x - place, order), where neither holds x.
struct Impulse {
  Expr weight;
  Expr place;
  long order;
};

// The impulses of the integrand that may lie in the range or at an end. It adds what they need of the parameters to
// `conditions`, and fails as `unable` where a factor is not smooth enough at its impulse.
std::vector<Impulse> impulses_of(const Integral& integral, const Scope& scope, Exprs& conditions);

// It has an impulse for each jump of heaviside. The jumps of other functions are passed over.
Expr generalised_derivative(const Expr& f, const Expr& x);
// The formula just before (-1) or after (1) a place, as far as heaviside and dirac go.
Expr beside_place(const Expr& f, const Expr& x, const Expr& place, int side);

enum class Ends : std::uint8_t { count_half, count_whole };  // Of an impulse at an end of the range.

// The second route: the integral of the impulses alone, from the values of their factors next to them, by difference
// quotients. There are no parameters. It is an estimate, good to 25 digits.
Ball integral_of_impulses(const Integral& integral, Ends ends = Ends::count_half);
// Whether that route gives the value, for sample values of the parameters and sample unknown functions.
Check check_impulses(const Integral& integral, const Expr& value, const Scope& scope, Ends ends = Ends::count_half);
// Whether f is 0 as a generalised function: between its impulses, and in what they do to a smooth function.
Check check_vanishing(const Expr& f, const Expr& x, const Scope& scope);

}  // namespace reckon
