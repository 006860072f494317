// The polynomial of least degree through some points. A candidate's witnesses are its coefficients, lowest first.
#pragma once

#include "math/areas/linear_algebra/matrix_claims.h"

namespace reckon::fitting {

struct Interpolation : Question {
  using Question::Question;
  Expr points = required("points", takes::any);
  Expr var = defaulted("var", takes::any, "x");

  bool has_parameters() const { return points.has_symbols(); }
};

Candidate find_interpolant(const Interpolation& q);
MaybeClaims claims_of_interpolant(const Interpolation& q, const Candidate& answer);

}  // namespace reckon::fitting
