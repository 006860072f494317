// The methods of methods/eigen.h, as ops give their results. The exponential is tested against Arb's, which sums the
// series and knows no eigenvalue.
#include "math/areas/linear_algebra/spectra.h"

#include "math/areas/linear_algebra/enclosed_matrix.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/methods/eigen.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kExponentialSamples = 3;                       // Positive, negative and mixed values.
constexpr std::array kExponentialBits = {384L, 3072L, 24576L};  // The series cancels more, the larger the entries are.
constexpr double kExponentialAccuracy = 100;                    // In bits, which is 30 digits.

Exprs with_repeats(const std::vector<Root>& roots) {
  Exprs values;
  for (const Root& root : roots) values.insert(values.end(), root.multiplicity, root.value);
  return values;
}

Check test_exponential_at(const Matrix& m, const Matrix& answer, const Substitution& sample) {
  const bool has_decimals = answer.to_expr().has_decimals();
  for (const long bits : kExponentialBits) {
    check_effort();
    const Precision working(bits);
    const Point point = to_point(sample);
    EnclosedMatrix wanted(m, point);
    acb_mat_exp(wanted, wanted, bits);
    double widest = -HUGE_VAL;
    double largest = -HUGE_VAL;
    bool is_finite = true;
    for (size_t k = 0; k < m.entries().size(); ++k) {
      const Ball entry = wanted.at(k / m.columns(), k % m.columns());
      const Ball gap = entry - enclose(answer.entries()[k], point);
      if (gap.finite() && !gap.may_be_zero()) return refuted();
      is_finite = is_finite && gap.finite();
      widest = std::max(widest, gap.log_size());
      largest = std::max(largest, entry.log_size());
    }
    if (is_finite && widest < largest - kExponentialAccuracy)
      return tested("agrees with Arb's exponential to 30 digits");
    if (is_finite && has_decimals) return tested("agrees with Arb's exponential within the accuracy of the decimals");
  }
  return unchecked("it has no numerical value");
}

}  // namespace

Candidate find_characteristic_polynomial(const CharacteristicPolynomial& q) {
  if (contains(q.rows(), q.x())) fail(Fault::bad_input, "The variable must not be in the matrix.");
  return from_coefficients(characteristic_coefficients(q.a), q.x());
}

Candidate find_eigenvalues(const OfMatrix& q) { return list(with_repeats(eigenvalues(q.a, q.scope))); }

Candidate find_eigenvectors(const OfMatrix& q) {
  Exprs rows;
  for (const Root& root : eigenvalues(q.a, q.scope)) {
    Exprs basis;
    for (const Exprs& vector : eigenspace(q.a, root.value, q.scope)) basis.push_back(list(vector));
    rows.push_back(list({root.value, root.multiplicity, list(basis)}));
  }
  return list(rows);
}

Candidate find_jordan_form(const OfMatrix& q) {
  const auto [p, j] = jordan_form(q.a, q.scope);
  return list({p.to_expr(), j.to_expr()});
}

Candidate find_diagonal_form(const OfMatrix& q) {
  const auto [p, j] = jordan_form(q.a, q.scope);
  size_t link = 1;
  while (link < j.rows() && j(link - 1, link) == 0) ++link;
  if (link == j.rows()) return list({p.to_expr(), j.to_expr()});
  const Expr& value = j(link, link);
  size_t multiplicity = 0;
  size_t independent = 0;
  for (size_t k = 0; k < j.rows(); ++k) {
    multiplicity += j(k, k) == value ? 1 : 0;
    independent += j(k, k) == value && (k == 0 || j(k - 1, k) == 0) ? 1 : 0;
  }
  const Matrix columns = p.transposed();
  const Exprs chain = {value, list(columns.row(link)), list(columns.row(link - 1))};
  const Exprs conditions =
      conditions_for({needs_no_more(list(chain), q.rows()), has_rank_at_least(column_of(chain[2].args()), 1)}, q.scope);
  Candidate none = Candidate::no_value(fmt::format(
      "The matrix is not diagonalizable{}: the eigenvalue {} has multiplicity {}, but an eigenspace of dimension {}. "
      "Try jordan_form.",
      conditions.empty() ? "" : " for " + quote(call("and", conditions)), quote(value), multiplicity, independent));
  none.conditions = conditions;
  none.witnesses = chain;
  return none;
}

Candidate find_exponential(const OfMatrix& q) {
  Candidate answer(matrix_exponential(q.a, 1, q.scope).to_expr());
  answer.conditions = conditions_for({needs_no_more(answer.value, q.rows())}, q.scope);
  return answer;
}

Check test_exponential(const OfMatrix& q, const Candidate& answer) {
  if (!has_size(answer.value, q.a.rows(), q.a.rows())) return refuted();
  const Scope scope = q.scope.assuming(answer.conditions);
  const Matrix given(answer.value);
  Check check = for_samples(symbols_of(list({q.rows(), answer.value})), kExponentialSamples, scope,
                            [&](const Substitution& sample) { return test_exponential_at(q.a, given, sample); });
  for (const Expr& missing : conditions_for({needs_no_more(answer.value, q.rows())}, scope))
    check.conditions.push_back(missing);
  return check;
}

Matrix gram_matrix(const Matrix& m) { return m.rows() < m.columns() ? m * adjoint(m) : adjoint(m) * m; }

Candidate find_singular_values(const OfMatrix& q) {
  Exprs values = mapped(with_repeats(eigenvalues(gram_matrix(q.a), q.scope)),
                        [](const Expr& square) { return denest(sqrt(square)); });
  std::ranges::reverse(values);
  Candidate answer(list(values));
  if (answer.value.has_symbols()) answer.remarks.note("With symbols, they may not be in order.");
  return answer;
}

MaybeClaims are_singular_values(const Matrix& m, const Expr& listed) {
  if (!is_matrix(list({listed}))) return std::nullopt;
  const Exprs& values = listed.args();
  MatrixClaims claims{mapped(values, [](const Expr& s) { return is_principal_root(s, 2); }),
                      "they are the square roots of the spectrum of A times its adjoint"};
  claims.parts.push_back(needs_no_more(listed, m.to_expr()));
  claims.parts.push_back(has_spectrum(gram_matrix(m).to_expr(), mapped(values, [](const Expr& s) { return s * s; })));
  if (!listed.has_symbols()) claims.parts.push_back(is_rising(Exprs(values.rbegin(), values.rend())));
  return claims;
}

}  // namespace reckon
