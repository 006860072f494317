// Linear algebra modulo a whole number. An answer's entries are the least residues that are not negative.
#pragma once

#include "math/areas/linear_algebra/matrices.h"

namespace reckon::modulo {

// The witness is the determinant of the residues.
Candidate determinant(const MatrixOverRing& q);
// If there is none, the witness is a row that is not 0, and that A sends to 0.
Candidate inverse(const MatrixOverRing& q);

// For these, the witnesses are the nonzero rows of the echelon form, and the combinations of A's rows that give them.
Candidate rank(const MatrixOverRing& q);
Candidate echelon_form(const MatrixOverRing& q);
Candidate null_space(const MatrixOverRing& q);
// If there is none, the witness is a combination of the equations that reads 0 = c, for a c that is not 0.
Candidate solution(const MatrixEquation& q);

MaybeClaims claims_of_determinant(const MatrixOverRing& q, const Candidate& answer);
MaybeClaims claims_of_inverse(const MatrixOverRing& q, const Candidate& answer);
MaybeClaims claims_of_rank(const MatrixOverRing& q, const Candidate& answer);
MaybeClaims claims_of_echelon_form(const MatrixOverRing& q, const Candidate& answer);
MaybeClaims claims_of_null_space(const MatrixOverRing& q, const Candidate& answer);
MaybeClaims claims_of_solution(const MatrixEquation& q, const Candidate& answer);

// With each fraction's denominator inverted. Fails as `bad_input` if that cannot be done, or the modulus is below 2.
Matrix residues(const Matrix& m, const Integer& modulus);

}  // namespace reckon::modulo
