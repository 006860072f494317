#include "math/language/list_power.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/evidence/zero.h"
#include "math/kernel/identity.h"
#include "math/kernel/matrices.h"
#include "math/methods/eigen.h"
#include "math/methods/elimination.h"

namespace reckon {
namespace {

// That a*b = c: by the kernel, or else at sample points, which lowers the status.
void confirm_product(const Matrix& a, const Matrix& b, const Matrix& c, const std::string& in_words, const Scope& scope,
                     Grounds& grounds) {
  const Scope given = scope.assuming(grounds.hypotheses.with({Role::stated}));
  const Expr statement =
      call("and", {is_product(a.to_expr(), b.to_expr(), c.to_expr()), divides_safely(b.to_expr(), a.to_expr(), {})});
  const auto theorem = within(kThorough, [&] { return prove(statement, given.assumptions); });
  const Check check = theorem ? Check() : check_same((a * b).to_expr(), c.to_expr(), in_words, given);
  if (!theorem && !check.passed()) fail(Fault::unable, "This power of the matrix failed its check. Try jordan_form.");
  grounds.add("^", theorem ? Warrant(*theorem, in_words) : Warrant(check));
}

// FLINT's inverse of a rational matrix is exact arithmetic, as its products are.
Matrix confirmed_inverse(const Matrix& m, const Scope& scope, Grounds& grounds) {
  if (m.is_rational()) return inverse(m, scope);
  const Expr entries = m.square().to_expr();
  const Expr volume = determinant(m);
  if (within(kThorough, [&] { return prove(equation(volume, 0), scope.assumptions); }) && !entries.has_decimals())
    fail(Fault::undefined, "The matrix is singular, so it has no inverse. Try nullspace or linsolve.");
  if (is_zero(volume, scope) != Truth::no) fail(Fault::unable, "Cannot tell whether the matrix has an inverse.");
  Matrix found = inverse(m, scope);
  for (const Expr& condition : nonzero_conditions(found.to_expr(), entries, {}, scope))
    grounds.hypotheses.add(condition);
  confirm_product(m, found, Matrix::identity(m.rows()), "A times its inverse is the identity", scope, grounds);
  return found;
}

// If F(0) is the identity and A*F(n) = F(n + 1) for an invertible A, then F(n) = A^n for each whole n.
Expr symbolic_power(const Matrix& m, const Expr& n, const Scope& scope, Grounds& grounds) {
  const Expr x = fresh_symbol(0);
  const Matrix found = matrix_function(m, pow(x, n), x, scope);
  const Expr k = fresh_symbol(kInteger);  // It is free of what is assumed of n, since the induction starts at 0.
  const auto at = [&](const Expr& value) { return Matrix(substitute(found.to_expr(), n, value)); };
  const std::string in_words = "it is the identity at 0, and each step multiplies it by A";
  confirm_product(m, at(k), at(k + 1), in_words, scope, grounds);
  confirm_product(m, at(0), m, in_words, scope, grounds);
  if (!n.known(kInteger)) grounds.hypotheses.add(equation(call("floor", {n}), n), Role::tacit);
  return found.to_expr();
}

}  // namespace

Judgement list_power(const Expr& base, const Expr& exponent, const Scope& scope) {
  Judgement result;
  if (base.is_list() && exponent == Expr::symbol("T")) {
    result.value = Matrix(is_matrix(base) ? base : list({base})).transposed().to_expr();
  } else if (is_matrix(base) && exponent.is_integer()) {
    const Matrix m(base);
    const Matrix factor = exponent.known(kNegative) ? confirmed_inverse(m, scope, result.grounds) : m;
    result.value = power(factor, ::abs(exponent.integer())).to_expr();
  } else if (is_matrix(base) && exponent.is(Kind::symbol) && !base.has_symbols() &&
             determinant(Matrix(base)).known(kNonzero)) {
    result.value = symbolic_power(Matrix(base), exponent, scope, result.grounds);
  } else {
    fail(Fault::bad_input,
         "Only a square matrix has powers, whole ones or, if it is invertible, a symbol. Try matrix_exp or "
         "jordan_form.");
  }
  return result;
}

}  // namespace reckon
