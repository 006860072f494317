#include "math/areas/optimisation/divisibility.h"

#include <algorithm>
#include <numeric>
#include "math/arith/flint_matrix.h"

namespace reckon {
namespace {

constexpr size_t kMostEntriesOfLattice = 5000;  // Its normal form then takes a fraction of a second.

}  // namespace

std::optional<LinearForm> indivisible_form(const LinearSystem& system) {
  std::vector<const LinearRow*> equations;
  for (const LinearRow& row : system.rows) {
    if (row.sense == RowSense::equal) equations.push_back(&row);
  }
  const auto width = std::ssize(system.columns);
  if (equations.empty() || equations.size() * width > kMostEntriesOfLattice) return std::nullopt;
  // With the other columns first, the last rows of the echelon form are what the equations say of the whole ones alone.
  std::vector<size_t> order(width);
  std::iota(order.begin(), order.end(), 0);
  const slong first_whole =
      std::ranges::stable_partition(order, [&system](size_t j) { return !system.is_whole(j); }).begin() - order.begin();
  FmpqMat all(equations.size(), width + 1);
  for (slong i = 0; i < std::ssize(equations); ++i) {
    for (const auto& [column, coefficient] : equations[i]->form) {
      const slong j = std::ranges::find(order, column) - order.begin();
      fmpz_set_mpz(fmpq_mat_entry_num(all, i, j), coefficient.get_mpz_t());
    }
    fmpq_set_mpq(fmpq_mat_entry(all, i, width), equations[i]->constant.get_mpq_t());
  }
  const slong rank = fmpq_mat_rref(all, all);
  slong first_row = 0;
  for (slong j = 0; j < first_whole && first_row < rank; ++j)
    first_row += fmpq_is_zero(fmpq_mat_entry(all, first_row, j)) != 0 ? 0 : 1;
  const slong rows = rank - first_row;
  const slong whole = width - first_whole;
  if (rows == 0 || rows > whole) return std::nullopt;

  FmpzMat cleared(equations.size(), width + 1);
  fmpq_mat_get_fmpz_mat_rowwise(cleared, nullptr, all);
  FmpzMat given(rows, whole + 1);
  FmpzMat generators(whole, rows);
  for (slong i = 0; i < rows; ++i) {
    for (slong j = 0; j <= whole; ++j) {
      fmpz_set(fmpz_mat_entry(given, i, j), fmpz_mat_entry(cleared, first_row + i, first_whole + j));
      if (j < whole) fmpz_set(fmpz_mat_entry(generators, j, i), fmpz_mat_entry(given, i, j));
    }
  }
  FmpzMat normal(whole, rows);
  fmpz_mat_hnf(normal, generators);
  FmpzMat basis(rows, rows);
  for (slong i = 0; i < rows; ++i) {
    for (slong j = 0; j < rows; ++j) fmpz_set(fmpz_mat_entry(basis, i, j), fmpz_mat_entry(normal, j, i));
  }
  // In the basis of the lattice that the columns span, each column is whole, and so must the constants be.
  FmpqMat in_basis(rows, whole + 1);
  if (fmpq_mat_solve_fmpz_mat(in_basis, basis, given) == 0) return std::nullopt;
  for (slong i = 0; i < rows; ++i) {
    if (fmpz_is_one(fmpq_mat_entry_den(in_basis, i, whole)) != 0) continue;
    LinearForm form;
    for (slong j = 0; j < whole; ++j) {
      Integer coefficient = to_integer(fmpq_mat_entry_num(in_basis, i, j));
      if (coefficient != 0) form.emplace_back(order[first_whole + j], std::move(coefficient));
    }
    return form;
  }
  return std::nullopt;
}

}  // namespace reckon
