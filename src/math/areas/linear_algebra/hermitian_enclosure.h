// Balls that hold the eigenvalues and the eigenvectors of a Hermitian matrix, at the precision in force.
#pragma once

#include "math/areas/linear_algebra/enclosed_matrix.h"

namespace reckon {

class HermitianEnclosure {
 public:
  explicit HermitianEnclosure(const EnclosedMatrix& hermitian);

  const std::vector<Ball>& values() const { return values_; }  // The largest first.
  // Values whose balls are too close to be told apart form a group. The matrix has at least so many different values.
  size_t groups() const { return groups_; }
  // If each group is one repeated value, some orthonormal basis of eigenvectors lies in the balls of these columns.
  // They are real for a real matrix.
  const EnclosedMatrix& vectors() const { return vectors_; }

 private:
  std::vector<Ball> values_;
  size_t groups_ = 1;
  EnclosedMatrix vectors_;
};

// By elimination in balls, which shares nothing with the above.
Truth is_definite_in_balls(const EnclosedMatrix& hermitian, const Ball& shift);  // Of shift*I minus the matrix.

}  // namespace reckon
