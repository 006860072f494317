// Functions of hypergeometric type, each with its Mellin transform: the integral of x^(s - 1)*f(x) over (0, inf).
#pragma once

#include <span>

#include "math/term/walk.h"

namespace reckon {

using SignOf = std::function<int(const Expr&)>;  // In the case at hand. It may split that case, or decline it.

// A ratio of gammas, with powers and waves, divided by lines in s. The poles of a gamma or a line that rises with s lie
// left of the strip of convergence, and the others right of it.
struct MellinForm {
  Expr gammas = 1;
  Exprs lines;

  Expr whole() const { return gammas / mul(lines); }
  MellinForm times(const MellinForm& other) const;
};

struct MellinPair {
  enum class Sort : std::uint8_t {
    plain,
    cut_off,  // The function is 0 from 1 on.
    series,   // It has no transform. Its Taylor series is the sum of the residues on the left of this one.
  };
  std::string_view function;  // Of u, with the parameters v, w and p.
  std::string_view gammas;    // u is s here.
  std::string_view line = {};
  Sort sort = Sort::plain;

  Expr value(const Expr& x, const Exprs& parameters) const;
  MellinForm transform(const Expr& s, const Exprs& parameters) const;
};

std::span<const MellinPair> mellin_pairs();  // The more familiar come first.

// Of a product of positive factors, factor by factor and prime by prime, so that like powers meet.
Expr spread_power(const Expr& positive, const Expr& exponent);

}  // namespace reckon
