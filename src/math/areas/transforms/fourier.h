// The Fourier transform F(w), the integral of f(t)*exp(-i*w*t) over the whole line, and its inverse. Both are taken in
// the sense of generalised functions, which is the ordinary one where the integral converges.
#pragma once

#include "math/areas/transforms/variables.h"
#include "math/language/opaque_terms.h"

namespace reckon {

struct FourierProblem {
  Expr given;
  Expr from;  // Its variable.
  Expr to;
  bool is_inverse;
  Scope scope;       // Of the parameters.
  Remarks readings;  // How the names of signals were taken.
};

std::optional<Candidate> by_fourier_rules(const FourierProblem& problem);
Check test_fourier_transform(const FourierProblem& problem, const Candidate& answer);

// No integral sees a branch at single points of x, such as that of sinc.
Expr without_single_points(const Expr& f, const Expr& x);

}  // namespace reckon
