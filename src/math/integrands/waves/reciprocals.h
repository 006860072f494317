// The integrals at which the reductions end.
#pragma once

#include "math/integrands/waves/problem.h"

namespace reckon::wave_family {

struct LinearWave {  // constant + cosine*c + sine*s
  Expr constant;
  Expr cosine;
  Expr sine;

  Expr gap(int sign) const;  // It is 0 just if the zeros are double, or there is only an exponential.
};
std::optional<LinearWave> as_linear_wave(const Expr& form, const WaveForm& waves);

// One of the two square roots, with all squares taken out.
Expr either_square_root(const Expr& e);
// The integral of 1/(k + v^2) by v, where k is not 0.
Expr inverse_tangent(const Expr& v, const Expr& k);
// The gap is not 0.
Expr integral_of_reciprocal(const LinearWave& below, const Problem& problem);

}  // namespace reckon::wave_family
