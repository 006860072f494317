// Mellin-Barnes integrals: those of a ratio of gammas times z^-s, upwards and over 2*pi*i, along a path that has the
// poles of each gamma(b + s) on its left and those of each gamma(a - s) on its right. They are Meijer's G-functions.
#pragma once

#include "math/areas/mellin/pairs.h"

namespace reckon {

// The offsets of the gammas with one sign of s.
struct GammaSide {
  Exprs above;
  Exprs below;

  long surplus() const { return std::ssize(above) - std::ssize(below); }
  void cancel_equal_offsets();
};

struct Barnes {
  // The variable of the form is `step` times that of the result, so that Gauss's multiplication formula leaves only
  // slopes of 1 and -1. The step is the least that does so, times the fineness. Each base of a power must be positive.
  Barnes(const MellinForm& form, const Expr& variable, long fineness = 1);

  Barnes mirrored() const;  // The same integral, in -s.
  Barnes with(const Expr& parameter, const Expr& value) const;

  long decay() const { return left.surplus() + right.surplus(); }  // Up the path, as exp(-decay*pi*abs(s)/2).
  // If it is positive the residues on the left have a sum for all z, and if it is 0 they have one for z < 1.
  long tilt() const { return left.surplus() - right.surplus(); }
  bool is_left_of_path(const Expr& place) const;              // Of a pole.
  Exprs pinched_poles(const Substitution& limit = {}) const;  // Those on the left that meet one on the right there.
  Expr residue(const Expr& place, const Expr& factor = 1) const;
  Expr step_ratio() const;  // The integrand at s + 1 over that at s, but for z.

  Expr s;
  Expr step;
  Expr whole;  // The integrand. It equals constant*z^-s times the gammas.
  Expr constant = 1;
  Expr z = 1;
  GammaSide left;
  GammaSide right;
  bool has_shared_poles_on_left = false;  // Those that belong on both sides, once the path is pinched.
};

// Nothing unless it is a whole number. Fails as `unable` if it is too large to step through.
std::optional<long> whole_gap(const Expr& difference);

// Each gives nothing if it does not apply. The result may hold hyper.
std::optional<Expr> sum_of_left_residues(const Barnes& integral);
std::optional<Expr> by_kindred_pair(const Barnes& integral);

}  // namespace reckon
