// An integrand as a function of the sine and cosine of one angle, and the way back.
//
// Circular and hyperbolic functions differ only by a sign k: c^2 + k*s^2 = 1, s' = c and c' = -k*s.
#pragma once

#include "math/term/walk.h"

namespace reckon {

struct WaveForm {
  Expr angle;  // Linear in x, and as it was written if there is only one.
  Expr rate;   // Its slope.
  int sign;    // k: 1 for circular functions, -1 for hyperbolic ones.
  Expr s;      // The symbols for the sine and cosine. They have no facts, so no root of them is taken apart.
  Expr c;
  Expr form;  // sec(u) is 1/c, and so on. It holds x only if the integrand has x outside its waves.

  // For "sin", "tan" and so on, or their hyperbolic kin: of the angle, or of another.
  Expr wave(std::string_view name) const { return wave(name, angle); }
  Expr wave(std::string_view name, const Expr& other) const;
  // Puts waves for s and c, with the fewest in each product: s/c^3 is tan*sec^2, and sqrt(b/c)/c is (b*sec)^(3/2)/b.
  // It uses only identities that hold for all complex values, and not c^2 + k*s^2 = 1.
  Expr in_waves(const Expr& e) const;
};

// Gives nothing unless the waves are of one kind, with linear arguments whose slopes have small rational ratios.
std::optional<WaveForm> wave_form(const Expr& f, const Expr& x);

bool is_wave_of(const Expr& e, const Expr& x);

}  // namespace reckon
