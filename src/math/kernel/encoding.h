// Writes "the hypotheses hold and the statement fails" as polynomial conditions on real and whole variables, for Z3.
//
// All that is trusted is this: if some values of the symbols refute the goal, then some values of the variables meet
// the formula. So a formula that nothing meets proves the goal. The converse holds for algebraic goals. What cannot be
// written is left out, and a function that is not algebraic is known only by axioms.
#pragma once

#include "math/kernel/rule.h"
#include "math/term/walk.h"

namespace reckon {

// What is said of exp, log, sin and their kin. Each includes those before it, and makes the formula harder to decide.
enum class Axioms : std::uint8_t {
  identities,  // Logarithms of products, powers of sums, sin^2 + cos^2 = 1, signs, and bounds on constants.
  order,       // Where each function rises and falls.
  tangents,    // The side of its tangents on which it lies.
};

struct Encoding {
  Expr formula;
  Substitution symbols;          // The goal's, in terms of the variables.
  bool has_more_axioms = false;  // Whether the choice of axioms makes a difference.
};

Encoding encode_refutation(const Goal& goal, Axioms axioms);

}  // namespace reckon
