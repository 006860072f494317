// Mellin transforms, the integrals of x^(s - 1)*g(x), as meromorphic functions of s. The parts near the two ends are
// each continued from where they converge, so a formula needs no strip, and a power of x alone has the transform 0.
#pragma once

#include "math/areas/integrals/premises.h"

namespace reckon {

// x is positive, and g is a product whose factors all hold it.
std::optional<Expr> mellin_on_half_line(const Expr& g, const Expr& x, const Expr& s, CasePremises& premises);
std::optional<Expr> mellin_on_unit_range(const Expr& g, const Expr& x, const Expr& s, CasePremises& premises);

// That exp(-rate*x) dies away, or for an imaginary rate that it oscillates.
void need_no_growth(const Expr& rate, CasePremises& premises);

}  // namespace reckon
