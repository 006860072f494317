// What the methods for waves share. Each integrates by the angle, and the last step divides by the angle's slope.
#pragma once

#include "math/integrands/common/integrator.h"
#include "math/integrands/common/wave_form.h"

namespace reckon::wave_family {

constexpr long kHighestWavePower = 500;  // Each reduction nests a call.

struct Problem : WaveForm {
  Expr x;
  Integrator& integrator;

  Expr theta() const { return rate * x; }  // The angle without its offset, which only changes the constant.
};

// Of a function of s and c, as an expression in x.
std::optional<Expr> integral_by_angle(const Expr& form, const Problem& problem);

}  // namespace reckon::wave_family
