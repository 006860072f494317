#include "math/areas/linear_algebra/definiteness.h"

#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/kernel/signs.h"
#include "math/methods/simplify.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Matrix hermitian_part(const Matrix& m) {
  Matrix part = adjoint(m.square());
  for (size_t k = 0; k < m.entries().size(); ++k) {
    Expr& entry = part(k / m.rows(), k % m.rows());
    if (entry != m.entries()[k]) entry = expand((entry + m.entries()[k]) / 2);
  }
  return part;
}

Matrix leading_block(const Matrix& m, size_t size) {
  Matrix block(size, size);
  for (size_t k = 0; k < size * size; ++k) block(k / size, k % size) = m(k / size, k % size);
  return block;
}

// For all the values that the scope allows.
Truth is_positive_minor(const Expr& minor, const Scope& scope) {
  if (const std::optional<int> sign = sign_of(minor, scope)) return truth_of(*sign > 0);
  if (!minor.has_symbols())
    fail(Fault::unable, "Cannot tell the sign of the minor {}. Simplify the entries.", quote(minor));
  return (proved_facts(minor, scope) & kNonpositive) == kNonpositive ? Truth::no : Truth::unknown;
}

}  // namespace

Candidate find_definiteness(const OfMatrix& q) {
  const Matrix form = hermitian_part(q.a);
  Candidate answer(0);
  if (form.entries() != q.a.entries()) {
    answer.remarks.note(has_real_entries(q.a)
                            ? "A is not symmetric. This is for its symmetric part, which has the same x^T*A*x."
                            : "A is not Hermitian. This is for its Hermitian part.");
  }
  Exprs open;
  for (size_t size = 1; size <= form.rows(); ++size) {
    check_effort();
    const Expr minor = answer.witnesses.emplace_back(tidy(determinant(leading_block(form, size))));
    const Truth is_positive = is_positive_minor(minor, q.scope);
    if (is_positive == Truth::unknown && std::ranges::count(answer.witnesses, minor) == 1)
      open.push_back(relation(">", minor, 0));
    if (is_positive != Truth::no) continue;
    answer.remarks.note(fmt::format("The leading minor of order {} is {}.", size, quote(minor)));
    answer.value = boolean(false);
    return answer;
  }
  answer.value = call("and", open);
  if (!open.empty()) answer.remarks.note("It is positive definite just where this holds. For ranges, solve(...) it.");
  return answer;
}

MaybeClaims claims_of_definiteness(const OfMatrix& q, const Candidate& answer) {
  const Matrix form = hermitian_part(q.a);
  const Exprs& minors = answer.witnesses;
  if (!answer.has_value() || minors.empty() || minors.size() > form.rows()) return std::nullopt;
  const auto is_minor = [&](size_t size) {
    return has_determinant(leading_block(form, size).to_expr(), minors[size - 1]);
  };
  if (answer.value == boolean(false)) {
    return MatrixClaims{
        {needs_no_more(minors.back(), q.rows()), is_minor(minors.size()), relation("<=", minors.back(), 0)},
        "a leading minor is not positive"};
  }
  if (minors.size() < form.rows()) return std::nullopt;
  MatrixClaims claims{{needs_no_more(list(minors), q.rows())}, "it is what the signs of the leading minors say"};
  const Exprs listed = conjuncts_of(answer.value);
  Exprs open;
  for (size_t size = 1; size <= form.rows(); ++size) {
    const Expr is_positive = relation(">", minors[size - 1], 0);
    claims.parts.push_back(is_minor(size));
    if (std::ranges::count(open, is_positive) > 0) continue;
    (is_positive.has_symbols() && std::ranges::count(listed, is_positive) > 0 ? open : claims.parts)
        .push_back(is_positive);
  }
  return call("and", open) == answer.value ? std::optional(claims) : std::nullopt;
}

}  // namespace reckon
