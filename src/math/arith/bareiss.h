// Fraction-free elimination. It shares no step with FLINT's determinants or with Berkowitz's, and the kernel rests on
// it.
#pragma once

#include <algorithm>
#include "math/arith/matrix.h"
#include "math/term/effort.h"

namespace reckon {

// Bareiss's elimination, in which each entry is a minor and so each division is exact. It gives the number of pivots,
// and the last of them with the sign of the swaps: the determinant, if every row and column has one.
template <typename T, typename IsNonzero>
std::pair<size_t, T> bareiss(std::vector<std::vector<T>>& a, const T& one, IsNonzero is_nonzero) {
  size_t top = 0;
  T last = one;
  bool is_flipped = false;
  for (size_t k = 0; k < a[0].size() && top < a.size(); ++k) {
    const auto pivot = std::find_if(a.begin() + top, a.end(), [&](const auto& row) { return is_nonzero(row[k]); });
    if (pivot == a.end()) continue;
    is_flipped ^= pivot != a.begin() + top;
    pivot->swap(a[top]);
    for (size_t i = top + 1; i < a.size(); ++i) {
      spend_steps(static_cast<long>(a[i].size() - k));
      for (size_t j = k + 1; j < a[i].size(); ++j) a[i][j] = (a[i][j] * a[top][k] - a[i][k] * a[top][j]) / last;
    }
    last = a[top++][k];
  }
  return {top, is_flipped ? T(T(one - one) - last) : last};
}

// Whatever is not rational in the entries is taken as an independent generator, so no pivot can be 0 in disguise.
Expr bareiss_determinant(const Matrix& m);

// The column at which each nonzero row starts. Gives nothing unless they rise, and the zero rows come last.
std::optional<std::vector<size_t>> leading_columns(const Matrix& m);

}  // namespace reckon
