// Normal forms of whole matrices, on FLINT's Hermite form and LLL reduction.
//
// Hermite forms of the rows and of the columns in turn end at a diagonal matrix, since the first pivot only ever gives
// way to a divisor of itself. Where an entry does not divide a later one, adding the later rows to its row lets the
// next step put their gcd in its place.
#include "math/areas/linear_algebra/decompositions.h"
#include "math/arith/flint_matrix.h"
// After FLINT's own.
#include <flint/fmpz_lll.h>

namespace reckon {
namespace {

Matrix hermite_form_of(const Matrix& m) {
  FmpzMat form(m);
  fmpz_mat_hnf(form, form);
  return form.to_matrix();
}

bool is_diagonal(const Matrix& m) {
  for (size_t k = 0; k < m.entries().size(); ++k) {
    if (k / m.columns() != k % m.columns() && m.entries()[k] != 0) return false;
  }
  return true;
}

// Mends the first diagonal entry that does not divide all later ones, and says whether there was one.
bool gather_divisors(Matrix& diagonal) {
  const size_t n = std::min(diagonal.rows(), diagonal.columns());
  for (size_t i = 0; i < n; ++i) {
    bool divides_all = true;
    for (size_t j = i + 1; j < n && divides_all; ++j)
      divides_all = diagonal(j, j) == 0 || diagonal(j, j).integer() % diagonal(i, i).integer() == 0;
    if (divides_all) continue;
    for (size_t j = i + 1; j < n; ++j) diagonal(i, j) = diagonal(j, j);
    return true;
  }
  return false;
}

}  // namespace

Candidate find_hermite_form(const OfMatrix& q) { return hermite_form_of(q.a).to_expr(); }

Candidate find_smith_form(const OfMatrix& q) {
  Candidate answer(0);
  Matrix m = q.a;
  for (bool is_done = false; !is_done || answer.witnesses.size() % 2 == 1;) {
    m = hermite_form_of(m);
    is_done = is_diagonal(m) && !gather_divisors(m);
    answer.witnesses.push_back(m.to_expr());
    m = m.transposed();
  }
  answer.value = m.to_expr();
  return answer;
}

Candidate find_reduced_basis(const OfMatrix& q) {
  const FmpzMat given(q.a);
  Exprs rows = q.rows().args();
  if (fmpz_mat_rank(given) < std::ssize(rows)) {  // FLINT's reduction aborts on dependent rows.
    rows = hermite_form_of(q.a).to_expr().args();
    std::erase(rows, list(Exprs(q.a.columns())));
  }
  if (rows.empty()) return list({});
  FmpzMat basis{Matrix(list(rows))};
  fmpz_lll_t settings;
  fmpz_lll_context_init_default(settings);
  fmpz_lll(basis, nullptr, settings);
  return basis.to_matrix().to_expr();
}

}  // namespace reckon
