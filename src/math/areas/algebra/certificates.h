// Finds the certificates for statements about polynomials.
#pragma once

#include "math/language/op.h"

namespace reckon {

Proof proof_about_polynomials(const Expr& proposition);

constexpr auto certify_polynomials = [](const Question&, const Candidate&, const Statement& statement) {
  return proof_about_polynomials(statement.proposition);
};

}  // namespace reckon
