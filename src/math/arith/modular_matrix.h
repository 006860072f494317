// Plain elimination of a rational matrix modulo a prime. It shares nothing with FLINT's multimodular methods, and
// passes over zeros, so a large sparse matrix costs little.
#pragma once

#include <array>
#include "math/arith/matrix.h"

namespace reckon {

// The largest below 2^31, so that a product and a sum of residues fit into a word.
constexpr std::array<std::uint64_t, 3> kWordPrimes = {2147483647, 2147483629, 2147483587};

struct Residues {
  size_t rank = 0;                // No more than the rank over the rationals.
  std::uint64_t determinant = 1;  // Of a square matrix.
};

// Gives nothing if the prime divides a denominator.
std::optional<Residues> eliminate_modulo(const Matrix& rational_matrix, std::uint64_t prime);

}  // namespace reckon
