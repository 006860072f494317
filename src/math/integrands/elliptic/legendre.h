// Legendre's form of the integrals that are left on a curve of genus 1 once all poles are as low as they can be.
//
// With an amplitude phi and D = sqrt(1 - m*sin(phi)^2), dt/y is K*dphi/D, where K^2 is constant. So K, which is found
// by dividing one by the other, is constant between jumps, and the form is right on every branch.
#pragma once

#include "math/integrands/elliptic/curve.h"

namespace reckon {

struct LinearForm {
  Expr offset;
  Expr slope;  // 0 for the point at infinity.

  Expr at(const Expr& t) const { return offset + slope * t; }
  Expr zero() const { return -offset / slope; }
};

struct PoleTerm {
  Expr above;
  LinearForm below;
};

// The integrand is (algebraic*y + elementary)' + (polynomial + poles)/y.
struct LowestForm {
  Expr algebraic;
  Exprs polynomial;  // Three coefficients, of which the last is 0 on a cubic.
  std::vector<PoleTerm> poles;
  Expr elementary = 0;
};

// weight*atan(r*argument)/r, where r^2 is `square`.
Expr scaled_arctangent(const Expr& weight, const Expr& square, const Expr& argument, const RootCurve& curve);
// Integrates those poles on a cubic that need no integral of the third kind. The lines are factors of the cubic.
void take_logarithms(const RootCurve& curve, const std::vector<LinearForm>& lines, LowestForm& reduced);

struct ThirdKind {
  Expr n;
  Expr weight;
  // The amplitude less its whole half turns, if the complete integral that each of them adds may not be real.
  std::optional<Expr> amplitude;
};

// algebraic*y + K*(first*F + second*E + sum of weight*Pi(n)) + elementary.
struct LegendreSum {
  Expr amplitude;
  Expr m;
  Expr front;  // K.
  Expr algebraic = 0;
  Expr first = 0;
  Expr second = 0;
  std::vector<ThirdKind> thirds;
  Expr elementary = 0;
};

// By a Moebius map of the four branch points. Each sum has the poles of its second kind at another of them.
std::vector<LegendreSum> by_four_points(const RootCurve& curve, const std::vector<LinearForm>& points,
                                        const LowestForm& reduced);
// By one of the sheet's own amplitudes.
std::optional<LegendreSum> by_own_amplitude(const RootCurve& curve, const LowestForm& reduced);

// A cubic as line*quadratic, in a real form if the quadratic has no real zeros.
struct ConjugatePair {
  Expr zero;  // Of the line.
  Expr k;     // With v = k*(t - zero), the quadratic is a multiple of 1 + (2 - 4*m)*v + v^2.
  Expr m;
  Expr quadratic;
  Expr value;  // Of the quadratic, at the line's zero.
};
ConjugatePair conjugate_pair(const RootCurve& curve, const LinearForm& line, const Exprs& quadratic, bool has_poles);
LegendreSum by_conjugate_pair(const RootCurve& curve, const ConjugatePair& pair, const LowestForm& reduced);

}  // namespace reckon
