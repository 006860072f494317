#include "math/language/list_power.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/kernel/identity.h"
#include "math/kernel/matrices.h"
#include "math/methods/conjugate_roots.h"
#include "math/methods/eigen.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/functions.h"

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

// Of a + b*i. A rotation keeps the angle that it was written with.
std::pair<Expr, Expr> size_and_angle(const Expr& a, const Expr& b) {
  for (const Expr& wave : parts_where(a, [](const Expr& e) { return e.is_call("cos"); })) {
    const Expr size = cancel(a / wave);
    for (const Expr& angle : {wave[0], -wave[0]}) {
      if (expand(size * sin(angle) - b) == 0) return {size, angle};
    }
  }
  return {sqrt(tidy(expand(a * a + b * b))), call("atan2", {b, a})};
}

// The terms of a real matrix for two conjugate eigenvalues are conjugate, and add up to twice the real part of one.
std::optional<Matrix> terms_with_conjugate(const PowerPart& part, const std::pair<Expr, Expr>& value, const Expr& n) {
  const auto [size, angle] = size_and_angle(value.first, value.second);
  Matrix terms = part.weights;
  for (size_t k = 0; k < terms.entries().size(); ++k) {
    const auto weight = real_and_imaginary(expand(terms.entries()[k]));
    if (!weight) return std::nullopt;
    terms(k / terms.rows(), k % terms.rows()) =
        pow(size, n) * (tidy(2 * weight->first) * cos(n * angle) - tidy(2 * weight->second) * sin(n * angle));
  }
  return terms;
}

Matrix sum_of_parts(const Matrix& m, const std::vector<PowerPart>& parts, const Expr& n) {
  const bool is_real = std::ranges::all_of(m.entries(), [](const Expr& e) { return e.known(kReal); });
  Matrix sum(m.rows(), m.rows());
  std::set<const PowerPart*> taken;
  // Of two conjugates the later is taken first, since it has the positive angle.
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
    if (taken.contains(&*part)) continue;
    const auto value = is_real && contains(part->value, imaginary_unit()) ? parts_of_root(part->value) : std::nullopt;
    const auto conjugate = std::find_if(part + 1, parts.rend(), [&value](const PowerPart& other) {
      return value && expand(other.value - value->first + imaginary_unit() * value->second) == 0;
    });
    std::optional<Matrix> terms = conjugate != parts.rend() ? terms_with_conjugate(*part, *value, n) : std::nullopt;
    if (terms) taken.insert(&*conjugate);
    if (!terms) terms = part->weights.map([&](const Expr& weight) { return weight * pow(part->value, n); });
    for (size_t k = 0; k < sum.entries().size(); ++k)
      sum(k / m.rows(), k % m.rows()) = sum.entries()[k] + terms->entries()[k];
  }
  return sum.map(tidy);
}

// The least k at which the rank of m^k stops falling.
long index_of_nilpotent_part(const Matrix& m, const Scope& scope) {
  size_t rank = m.rows();
  Matrix product = m;
  for (long k = 0;; ++k, product = product * m) {
    if (const size_t next = row_reduce(product, scope).pivots.size(); std::exchange(rank, next) == next) return k;
  }
}

void state_range_of_exponent(const Expr& exponent, long least, const Scope& scope, Grounds& grounds) {
  const Expr is_late = relation(">=", exponent, least);
  const Expr is_positive = relation(">", exponent, least - 1);  // The same, for a whole number.
  const auto is_known = [&](const Expr& e) { return within(kGlance, [&] { return prove(e, scope.assumptions); }); };
  if (least > 0 && is_known(relation("<", exponent, least)))
    fail(Fault::unable, "The matrix is singular, so its powers have a formula only for exponents from {} up.", least);
  if (least > 0 && !is_known(is_late) && !is_known(is_positive)) grounds.hypotheses.add(is_late);
  if (exponent.known(kInteger)) return;
  Substitution whole;
  for (const Expr& symbol : symbols_of(exponent)) whole[symbol] = fresh_symbol(kInteger);
  const bool goes_without_saying = substitute(exponent, whole).known(kInteger);
  grounds.hypotheses.add(equation(call("floor", {exponent}), exponent),
                         goes_without_saying ? Role::tacit : Role::stated);
  if (goes_without_saying) grounds.remarks.note("The exponent of the matrix is taken to be a whole number.");
}

// If F(s) = A^s and A*F(n) = F(n + 1), then F(n) = A^n for each whole n from s on, and for all if A is invertible.
Expr symbolic_power(const Matrix& m, const Expr& exponent, const Scope& scope, Grounds& grounds) {
  const Expr n = fresh_symbol(kInteger);  // It is free of what is assumed of the exponent, since the induction is.
  const std::vector<PowerPart> parts = parts_of_matrix_power(m, n, scope);
  const Matrix found = sum_of_parts(m, parts, n);
  const auto at = [&](const Expr& value) { return Matrix(substitute(found.to_expr(), n, value)); };
  const long start = index_of_nilpotent_part(m, scope);
  if (m.to_expr().has_symbols()) {
    const Exprs c = characteristic_coefficients(m);
    // The product of the eigenvalues that have a part, up to its sign.
    const Expr product = tidy(*std::ranges::find_if(c, [&](const Expr& e) { return is_zero(e, scope) != Truth::yes; }));
    const Expr divisors = list({reciprocals_of(product), at(start + 1).to_expr(), at(start).to_expr()});
    for (const Expr& condition : nonzero_conditions(divisors, m.to_expr(), {}, scope))
      grounds.hypotheses.add(condition);
    for (const PowerPart& part : parts) {
      for (const Expr& condition : nonzero_conditions(part.weights.to_expr(), m.to_expr(), {n}, scope))
        grounds.hypotheses.add(condition);
    }
  }
  const std::string in_words = fmt::format("it is right at {}, and each step multiplies it by A", start);
  confirm_product(m, at(n), at(n + 1), in_words, scope, grounds);
  confirm_product(at(start), Matrix::identity(m.rows()), power(m, start), in_words, scope, grounds);
  state_range_of_exponent(exponent, start, scope, grounds);
  return at(exponent).to_expr();
}

}  // namespace

Judgement list_power(const Expr& base, const Expr& exponent, const Scope& scope) {
  Judgement result;
  if (base.is_list() && (exponent == Expr::symbol("T") || exponent == Expr::symbol("H"))) {
    Matrix mirrored = Matrix(is_matrix(base) ? base : list({base})).transposed();
    if (exponent.name() == "H") {
      mirrored = mirrored.map([](const Expr& e) { return call("conj", {e}); });
      result.grounds.remarks.note("^H was read as the conjugate transpose. For a power, use another letter.");
    }
    result.value = mirrored.to_expr();
  } else if (is_matrix(base) && exponent.is_integer()) {
    const Matrix m(base);
    const Matrix factor = exponent.known(kNegative) ? confirmed_inverse(m, scope, result.grounds) : m;
    result.value = power(factor, ::abs(exponent.integer())).to_expr();
  } else if (is_matrix(base) && is_scalar(exponent) && exponent.has_symbols() && !exponent.has_infinity()) {
    result.value = symbolic_power(Matrix(base), exponent, scope, result.grounds);
  } else {
    fail(Fault::bad_input,
         "Only a square matrix has powers, and the exponent is a whole number or a formula for one. Try matrix_exp or "
         "diagonalize.");
  }
  return result;
}

}  // namespace reckon
