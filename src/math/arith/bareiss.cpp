#include "math/arith/bareiss.h"

#include "math/arith/ring.h"

namespace reckon {
namespace {

bool is_nonzero_member(const Integer& e) { return e != 0; }
bool is_nonzero_member(const Poly& e) { return !e.is_zero(); }

// As a fraction, in the whole numbers or in a ring of polynomials. Each row is first cleared of its denominators.
template <typename T, typename AsFraction>
std::pair<T, T> determinant_in(const Matrix& m, const T& one, AsFraction as_fraction) {
  std::vector<std::vector<T>> rows(m.square().rows());
  T scale = one;
  for (size_t i = 0; i < m.rows(); ++i) {
    T common = one;
    for (const Expr& e : m.row(i)) common = common / gcd(common, as_fraction(e).second) * as_fraction(e).second;
    for (const Expr& e : m.row(i)) rows[i].push_back(as_fraction(e).first * (common / as_fraction(e).second));
    scale = scale * common;
  }
  const auto [rank, last] = bareiss(rows, one, [](const T& e) { return is_nonzero_member(e); });
  return {rank == m.rows() ? last : T(one - one), scale};
}

}  // namespace

Expr bareiss_determinant(const Matrix& m) {
  if (m.is_rational()) {
    const auto [above, below] =
        determinant_in(m, Integer(1), [](const Expr& e) { return std::pair(e.integer(), e.value().get_den()); });
    return Expr(above) / below;
  }
  const Ring ring(m.entries());
  const auto [above, below] = determinant_in(m, Poly(ring, 1), [&ring](const Expr& e) {
    Ratio ratio = ring.ratio(e);
    return std::pair(std::move(ratio.above), std::move(ratio.below));
  });
  return above.to_expr() / below.to_expr();
}

std::optional<std::vector<size_t>> leading_columns(const Matrix& m) {
  std::vector<size_t> columns;
  for (size_t i = 0; i < m.rows(); ++i) {
    size_t j = 0;
    while (j < m.columns() && m(i, j) == 0) ++j;
    if (j == m.columns()) continue;
    if (columns.size() != i || (i > 0 && j <= columns.back())) return std::nullopt;
    columns.push_back(j);
  }
  return columns;
}

}  // namespace reckon
