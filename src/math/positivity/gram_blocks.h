// The weights of a sum of squares for a form, and the polynomials of which each weight's squares can be made.
#pragma once

#include "math/kernel/sign_problem.h"

namespace reckon {

struct GramBlock {
  Poly weight;    // The monomial, times what the alternative fails by if there is one.
  Poly monomial;  // In variables that are not negative, and with a positive coefficient.
  std::optional<size_t> failing;
  std::vector<Poly> basis;
};

// Gives none if the form is seen to be negative where the alternatives fail, or if there would be too many.
std::vector<GramBlock> gram_blocks(const SignProblem& problem, const Poly& form, const std::vector<size_t>& failing);

Rational largest_coefficient(const Poly& p);  // In size.

}  // namespace reckon
