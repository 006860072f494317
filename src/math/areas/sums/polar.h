// Products of numbers on the unit circle, and of sums of two of them, with their angles collected.
#pragma once

#include "math/term/expr.h"

namespace reckon {

// size*exp(i*angle). The size may have any sign, and holds whatever has no plain angle.
struct PolarProduct {
  explicit PolarProduct(const Expr& e);

  void multiply(const PolarProduct& factor, const Expr& whole_power = 1);
  Expr value() const;

  Expr size = 1;
  Expr angle = 0;
};

}  // namespace reckon
