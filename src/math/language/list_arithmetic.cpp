#include "math/language/list_arithmetic.h"

#include <algorithm>
#include "math/arith/matrix.h"
#include "math/term/walk.h"

namespace reckon {
namespace {

Expr in_pairs(const Expr& a, const Expr& b, Expr (*combine)(const Expr&, const Expr&)) {
  if (a.size() != b.size()) {
    fail(Fault::bad_input,
         "Lists combine entry by entry, and these have {} and {} entries. To join lists, write [v for part in [a, b] "
         "for v in part].",
         a.size(), b.size());
  }
  Exprs combined(a.size());
  std::ranges::transform(a.args(), b.args(), combined.begin(), combine);
  return list(combined);
}

Expr plus(const Expr& a, const Expr& b) {
  if (!a.is_list() && !b.is_list()) return a + b;
  if (a.is_list() && b.is_list() && is_flat_list(a) == is_flat_list(b)) return in_pairs(a, b, plus);
  if (!a.is_list()) return plus(b, a);
  if (b.is_list() || !is_flat_list(a))
    fail(Fault::bad_input, "Only matrices of one shape can be added. For A + c, write A + c*identity(n).");
  return list(mapped(a.args(), [&b](const Expr& item) { return item + b; }));
}

Expr times(const Expr& a, const Expr& b) {
  if (!a.is_list() && !b.is_list()) return a * b;
  if (!a.is_list()) return list(mapped(b.args(), [&a](const Expr& item) { return times(a, item); }));
  if (!b.is_list()) return times(b, a);
  if (is_matrix(a) && is_matrix(b)) return (Matrix(a) * Matrix(b)).to_expr();
  if (is_matrix(a)) return list((Matrix(a) * Matrix::column(b.args())).entries());
  if (is_matrix(b)) return list((Matrix::column(a.args()).transposed() * Matrix(b)).entries());
  if (!is_flat_list(a) || !is_flat_list(b)) fail(Fault::bad_input, "A matrix needs rows of equal length.");
  return in_pairs(a, b, times);
}

}  // namespace

bool is_flat_list(const Expr& e) { return e.is_list() && std::ranges::none_of(e.args(), &Expr::is_list); }

Expr list_arithmetic(Kind kind, const Exprs& operands) {
  Expr result = operands[0];
  for (size_t i = 1; i < operands.size(); ++i)
    result = kind == Kind::add ? plus(result, operands[i]) : times(result, operands[i]);
  return result;
}

}  // namespace reckon
