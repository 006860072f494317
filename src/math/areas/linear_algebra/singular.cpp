// For a tall B, the columns of V are orthonormal eigenvectors of adjoint(B)*B, and those of U are B*v/s. Where s is 0,
// U is completed from the null space of adjoint(B).
#include "math/areas/linear_algebra/singular.h"

#include "math/areas/linear_algebra/spectra.h"
#include "math/areas/linear_algebra/subspaces.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/methods/eigen.h"

namespace reckon {
namespace {

constexpr size_t kHeaviestExactEntry = 120;  // About two lines.

// The eigenvalues, the largest first. Nothing if a rational polynomial for them has a factor of a higher degree, which
// is seen before any root is sought, or if they have no closed form.
std::vector<Root> short_spectrum(const Matrix& gram, size_t most_degree, const Scope& scope) {
  const Expr x = fresh_symbol(0);
  const Exprs c = characteristic_coefficients(gram);
  const Expr polynomial = from_coefficients(c, x);
  if (std::ranges::all_of(c, &Expr::is_number)) {
    for (const auto& factor : factorization(polynomial).factors) {
      if (coefficients(factor.first, x).value_or(c).size() > most_degree + 1) return {};
    }
  }
  std::vector<Root> roots = polynomial_roots(polynomial, x, scope);
  const auto is_unwritten = [](const Root& r) { return r.value.has_decimals() || has_call(r.value, "root_of"); };
  if (std::ranges::any_of(roots, is_unwritten)) return {};
  std::ranges::reverse(roots);
  return roots;
}

// Decimals can stand in for constants, but not for symbols.
Effort effort_for(const Matrix& m) {
  return m.is_rational() ? kExhaustive : m.to_expr().has_symbols() ? kThorough : kGlance;
}

void refuse_long_entries(const Exprs& vector) {
  if (std::ranges::any_of(vector, [](const Expr& e) { return e.weight() > kHeaviestExactEntry; }))
    fail(Fault::unable, "The exact vectors are too long.");
}

// Each starts with a positive entry, where that can be seen.
std::vector<OrthogonalVector> orthogonal_kernel(const Matrix& m, size_t most, const Scope& scope) {
  std::vector<Exprs> kernel = null_space(m, scope);
  kernel.resize(std::min(most, kernel.size()));
  std::ranges::for_each(kernel, refuse_long_entries);
  std::vector<OrthogonalVector> basis = orthogonalized(kernel, scope);
  for (OrthogonalVector& v : basis) {
    if (looks_negative(*std::ranges::find_if(v.entries, [](const Expr& e) { return e != 0; })))
      v.entries = mapped(v.entries, [](const Expr& e) { return -e; });
  }
  return basis;
}

std::optional<Candidate> exact_factors(const SingularDecomposition& q) {
  const Matrix b = tall_form(q.a);
  const Matrix gram = (adjoint(b) * b).map(without_waves_squared);
  Exprs values;
  Exprs left;
  Exprs right;
  for (const Root& root : short_spectrum(gram, 1, q.scope)) {
    if (!q.has_parameters() && any_part(root.value, [](const Expr& e) { return e.is(Kind::add); })) return std::nullopt;
    for (const OrthogonalVector& v : orthogonal_kernel(shifted(gram, root.value), b.columns(), q.scope)) {
      values.push_back(sqrt(root.value));
      right.push_back(list(v.unit()));
      if (root.value == 0) continue;
      const Expr scale = 1 / (sqrt(v.square) * values.back());
      left.push_back(list(mapped((b * Matrix::column(v.entries)).entries(),
                                 [&scale](const Expr& e) { return in_lowest_terms(e) * scale; })));
      refuse_long_entries(left.back().args());
    }
  }
  if (values.size() != b.columns()) return std::nullopt;
  if (const size_t missing = q.width_for(b.rows()) - left.size(); missing > 0) {
    for (const OrthogonalVector& u : orthogonal_kernel(adjoint(b), missing, q.scope)) left.push_back(list(u.unit()));
  }
  if (left.size() != q.width_for(b.rows())) return std::nullopt;
  return from_tall_form(q, Matrix(list(left)).transposed(), values, Matrix(list(right)).transposed());
}

}  // namespace

bool SingularDecomposition::has_shape(const Expr& factors) const {
  const size_t left = width_for(a.rows());
  const size_t right = width_for(a.columns());
  return factors.is_list() && factors.size() == 3 && has_size(factors[0], a.rows(), left) &&
         has_size(factors[1], left, right) && has_size(factors[2], a.columns(), right) && is_diagonal(factors[1]);
}

Candidate from_tall_form(const SingularDecomposition& q, const Matrix& u, const Exprs& values, const Matrix& v) {
  Matrix s(q.width_for(q.a.rows()), q.width_for(q.a.columns()));
  for (size_t k = 0; k < values.size(); ++k) s(k, k) = values[k];
  const bool is_wide = q.a.rows() < q.a.columns();
  Candidate answer(list({(is_wide ? v : u).to_expr(), s.to_expr(), (is_wide ? u : v).to_expr()}));
  if (q.full != "true" && q.a.rows() != q.a.columns())
    answer.remarks.note("This is the thin form, with a square S. For square U and V, add full=true.");
  if (!has_real_entries(q.a)) answer.remarks.note("With complex entries, A is U*S times the conjugate transpose of V.");
  if (list(values).has_symbols() && values.size() > 1)
    answer.remarks.note("With symbols, the singular values may not be in order.");
  return answer;
}

std::optional<Candidate> decompose_exactly(const SingularDecomposition& q) {
  if (q.rows().has_decimals()) return std::nullopt;
  return within(effort_for(q.a), [&q] { return exact_factors(q); });
}

MaybeClaims claims_of_svd(const SingularDecomposition& q, const Candidate& answer) {
  const Expr& factors = answer.value;
  if (!q.has_shape(factors) || factors.has_decimals()) return std::nullopt;
  const Matrix u(factors[0]);
  const Matrix s(factors[1]);
  const Matrix v(factors[2]);
  MatrixClaims claims{{needs_no_more(factors, q.rows()), has_orthonormal_columns(u), has_orthonormal_columns(v),
                       is_product((u * s).to_expr(), adjoint(v).to_expr(), q.rows())},
                      "U and V have orthonormal columns, S is diagonal and not negative, and their product is A"};
  Exprs rising;
  for (size_t k = std::min(s.rows(), s.columns()); k-- > 0;) {
    rising.push_back(s(k, k));
    claims.parts.push_back(is_principal_root(s(k, k), 2));
    if (s(k, k).has_symbols() && !s(k, k).known(kNonnegative))
      claims.parts.push_back(relation(">=", s(k, k) * s(k, k), 0));
  }
  if (!factors[1].has_symbols()) claims.parts.push_back(is_rising(rising));
  return claims;
}

std::optional<Candidate> exact_spectral_norm(const Matrix& m, const Scope& scope) {
  if (m.to_expr().has_decimals()) return std::nullopt;
  return within(effort_for(m), [&]() -> std::optional<Candidate> {
    Exprs values;
    for (const Root& root : short_spectrum(gram_matrix(m), 2, scope))
      values.insert(values.end(), root.multiplicity, denest(sqrt(root.value)));
    if (values.empty()) return std::nullopt;
    Candidate answer(list(values).has_symbols() ? call("max", values) : values[0]);
    answer.witnesses = {list(values)};
    return answer;
  });
}

}  // namespace reckon
