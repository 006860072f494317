#include "math/arith/modular_matrix.h"

#include <algorithm>
#include "math/term/effort.h"
#include "math/term/flint_values.h"

namespace reckon {

std::optional<Residues> eliminate_modulo(const Matrix& rational_matrix, std::uint64_t prime) {
  const size_t width = rational_matrix.columns();
  std::vector<std::vector<std::uint64_t>> rows(rational_matrix.rows());
  for (size_t k = 0; k < rational_matrix.entries().size(); ++k) {
    const Rational& entry = rational_matrix.entries()[k].value();
    const std::uint64_t below = mpz_fdiv_ui(entry.get_den_mpz_t(), prime);
    if (below == 0) return std::nullopt;
    const std::uint64_t above = mpz_fdiv_ui(entry.get_num_mpz_t(), prime);
    rows[k / width].push_back(below == 1 ? above : above * n_invmod(below, prime) % prime);
  }
  Residues found;
  for (size_t column = 0; column < width && found.rank < rows.size(); ++column) {
    check_effort();
    const auto top = rows.begin() + static_cast<long>(found.rank);
    const auto pivot = std::find_if(top, rows.end(), [column](const auto& row) { return row[column] != 0; });
    if (pivot == rows.end()) continue;
    if (pivot != top) found.determinant = prime - found.determinant;
    pivot->swap(*top);
    found.determinant = found.determinant * (*top)[column] % prime;
    const std::uint64_t inverse = n_invmod((*top)[column], prime);
    for (auto row = top + 1; row != rows.end(); ++row) {
      if ((*row)[column] == 0) continue;
      const std::uint64_t factor = prime - (*row)[column] * inverse % prime;
      for (size_t j = column; j < width; ++j) (*row)[j] = ((*row)[j] + factor * (*top)[j]) % prime;
    }
    ++found.rank;
  }
  if (found.rank < rows.size()) found.determinant = 0;
  return found;
}

}  // namespace reckon
