// The search for what the kernel needs: a minor that is not 0, and the multiples that lead from one lattice to another.
// A claim about a matrix with parameters holds where its minors and its denominators are not 0.
#include "math/areas/linear_algebra/matrix_claims.h"
#include "math/arith/critical.h"
#include "math/arith/flint_matrix.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/print.h"

namespace reckon {
namespace {

struct Minor {
  Exprs rows;
  Exprs columns;
  Expr value = {};
};

// Constant pivots need no condition. Those of the leftmost columns need the ones that an echelon form has anyway.
enum class Pivots : std::uint8_t { constant_first, leftmost_first };

std::optional<Minor> places_of_pivots(Matrix m, size_t count, Pivots order, const Scope& scope) {
  Minor minor;
  while (minor.rows.size() < count) {
    const auto cost = [&](const Expr& e) {
      const size_t column = static_cast<size_t>(&e - m.entries().data()) % m.columns();
      return std::tuple(e == 0, order == Pivots::leftmost_first ? column : 0, e.has_symbols(), e.weight());
    };
    const auto best = static_cast<size_t>(std::ranges::min_element(m.entries(), {}, cost) - m.entries().begin());
    const size_t row = best / m.columns();
    const size_t column = best % m.columns();
    if (m(row, column) == 0) return std::nullopt;
    if (is_zero(m(row, column), scope) != Truth::no) {
      m(row, column) = 0;
      continue;
    }
    minor.rows.emplace_back(static_cast<long>(row));
    minor.columns.emplace_back(static_cast<long>(column));
    const Exprs pivot_row = m.row(row);
    for (size_t i = 0; i < m.rows() && minor.rows.size() < count; ++i) {
      const Expr factor = m(i, column) / pivot_row[column];
      for (size_t j = 0; j < m.columns() && factor != 0; ++j)
        m(i, j) = i == row || j == column ? 0 : cancel(m(i, j) - factor * pivot_row[j]);
    }
  }
  return minor;
}

std::optional<Minor> minor_by(const Matrix& m, size_t size, Pivots order, const Scope& scope) {
  std::optional<Minor> minor = Minor();
  if (size == m.rows() && size == m.columns()) {
    for (long k = 0; k < static_cast<long>(size); ++k) minor->rows.emplace_back(k);
    minor->columns = minor->rows;
  } else {
    minor = places_of_pivots(m, size, order, scope);
  }
  if (!minor) return std::nullopt;
  Matrix part(size, size);
  for (size_t k = 0; k < size * size; ++k)
    part(k / size, k % size) = m(minor->rows[k / size].integer().get_ui(), minor->columns[k % size].integer().get_ui());
  minor->value = tidy(determinant(part));
  return cancel(minor->value) != 0 ? minor : std::nullopt;
}

Exprs conditions_to_divide_by(const Expr& value, const Expr& question, const Scope& scope) {
  if (!value.has_symbols()) return {};
  return nonzero_conditions(reciprocals_of(value), question, {}, scope);
}

// For a claim of rank about a matrix with symbols: the minor that needs the fewest new conditions.
std::optional<Minor> minor_for(const Expr& claim, const Scope& scope) {
  if (!claim.is_named("?rank at least") || !claim.has_symbols() || claim[1] == 0) return std::nullopt;
  const auto by = [&](Pivots order) { return minor_by(Matrix(claim[0]), claim[1].integer().get_ui(), order, scope); };
  const auto needs = [&](const Minor& minor) { return conditions_to_divide_by(minor.value, claim[0], scope).size(); };
  std::optional<Minor> first = by(Pivots::constant_first);
  if (!first || needs(*first) == 0 ||
      (claim[1] == std::ssize(claim[0].args()) && claim[0].size() == claim[0][0].size()))
    return first;
  std::optional<Minor> second = by(Pivots::leftmost_first);
  return second && needs(*second) <= needs(*first) ? second : first;
}

// W with W*a = b, and 0 for each row of a that depends on earlier ones.
std::optional<Matrix> rational_multiples(const Matrix& a, const Matrix& b) {
  const Echelon echelon = row_reduce(a.transposed().beside(b.transposed()), Scope());
  Matrix multiples(b.rows(), a.rows());
  for (size_t k = 0; k < echelon.pivots.size(); ++k) {
    if (echelon.pivots[k] >= a.rows()) return std::nullopt;
    for (size_t i = 0; i < b.rows(); ++i) multiples(i, echelon.pivots[k]) = echelon.reduced(k, a.rows() + i);
  }
  return multiples;
}

// Where the rows of a are dependent, the first solution need not be whole. That in their Hermite form is.
Exprs whole_multiples(const Matrix& a, const Matrix& b) {
  const std::optional<Matrix> direct = rational_multiples(a, b);
  if (!direct) return {};
  if (std::ranges::all_of(direct->entries(), &Expr::is_integer)) return {direct->to_expr()};
  FmpzMat form(a.rows(), a.columns());
  FmpzMat transform(a.rows(), a.rows());
  fmpz_mat_hnf_transform(form, transform, FmpzMat(a));
  const std::optional<Matrix> in_form = rational_multiples(form.to_matrix(), b);
  return in_form ? Exprs{(*in_form * transform.to_matrix()).to_expr()} : Exprs();
}

// An answer for a != 1 and a != -1 says nothing to one who has assumed a^2 = 1.
void require_room(const Exprs& conditions, const Scope& scope) {
  for (const Expr& assumption : conditions.empty() ? Exprs() : scope.assumptions) {
    if (!assumption.is_call("=") || !is_scalar(assumption[0]) || assumption[0] == assumption[1]) continue;
    const std::set<Expr> factors = denominator_factors(Expr::raw(Kind::pow, {assumption[0] - assumption[1], -1}));
    const auto is_excluded = [&conditions](const Expr& factor) {
      return !factor.has_symbols() || std::ranges::any_of(conditions, [&factor](const Expr& condition) {
        return !cancel((condition[0] - condition[1]) / factor).has_symbols();
      });
    };
    if (factors.empty() || !std::ranges::all_of(factors, is_excluded)) continue;
    fail(Fault::unable, "The general result needs {}, against what is assumed. Give values with 'vars'.",
         quote(call("and", conditions)));
  }
}

}  // namespace

Proof certificates_for(const Statement& statement, const Scope& scope) {
  Proof proof;
  for (const Expr& claim : statement.proposition.args()) {
    Exprs& certificate = proof.parts.emplace_back().certificate;
    if (claim.is_named("?spans")) certificate = whole_multiples(Matrix(claim[0]), Matrix(claim[1]));
    if (const auto minor = minor_for(claim, scope))
      certificate = {list(minor->rows), list(minor->columns), minor->value};
  }
  return proof;
}

Exprs conditions_for(const Exprs& claims, const Scope& scope) {
  Exprs conditions;
  for (const Expr& claim : claims) {
    const Scope known = scope.assuming(conditions);
    Exprs own;
    if (claim.is_named("?divides safely")) own = nonzero_conditions(claim[0], claim[1], {}, known);
    if (claim.is_named("?not zero")) own = conditions_to_divide_by(claim[0], claim[1], known);
    if (const auto minor = minor_for(claim, known)) own = conditions_to_divide_by(minor->value, claim[0], known);
    conditions.insert(conditions.end(), own.begin(), own.end());
  }
  require_room(conditions, scope);
  return conditions;
}

}  // namespace reckon
