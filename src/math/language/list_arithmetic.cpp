#include "math/language/evaluator.h"

namespace reckon {
namespace {

Expr plus(const Expr& a, const Expr& b) {
  if (!a.is_list() && !b.is_list()) return a + b;
  if (!a.is_list() || !b.is_list() || a.size() != b.size()) {
    fail(Fault::bad_input, "Only lists or matrices of one shape can be added. For A + c, write A + c*identity(n).");
  }
  Exprs sums(a.size());
  std::ranges::transform(a.args(), b.args(), sums.begin(), plus);
  return list(sums);
}

Expr times(const Expr& a, const Expr& b) {
  if (!a.is_list() && !b.is_list()) return a * b;
  if (!a.is_list()) return list(mapped(b.args(), [&a](const Expr& item) { return times(a, item); }));
  if (!b.is_list()) return times(b, a);
  if (is_matrix(a) && is_matrix(b)) return (Matrix(a) * Matrix(b)).to_expr();
  if (is_matrix(a)) return list((Matrix(a) * Matrix::column(b.args())).entries());
  if (is_matrix(b)) return list((Matrix::column(a.args()).transposed() * Matrix(b)).entries());
  fail(Fault::bad_input,
       "Two lists cannot be multiplied. Try dot(a, b) or cross(a, b); a matrix needs rows of equal length.");
}

}  // namespace

Expr list_arithmetic(Kind kind, const Exprs& operands) {
  Expr result = operands[0];
  for (size_t i = 1; i < operands.size(); ++i)
    result = kind == Kind::add ? plus(result, operands[i]) : times(result, operands[i]);
  return result;
}

}  // namespace reckon
