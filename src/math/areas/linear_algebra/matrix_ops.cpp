// Matrices and vectors: everything but eigenvalues and decompositions.
#include "math/areas/linear_algebra/ops.h"
#include "math/arith/critical.h"
#include "math/arith/flint_matrix.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/elimination.h"
#include "math/methods/simplify.h"
#include "math/term/print.h"
// After FLINT's own.
#include <acb_mat.h>

namespace reckon {
namespace {

Check by_definition(const Expr& wanted, const Expr& answer, const Scope& scope) {
  return check_same(wanted, answer, "its definition gives it", scope);
}

Ball ball_determinant(const Matrix& m, const Point& point) {
  const auto n = static_cast<slong>(m.rows());
  Owned<acb_mat_struct, acb_mat_clear> balls(acb_mat_init, n, n);
  for (slong i = 0; i < n * n; ++i) acb_set(acb_mat_entry(balls, i / n, i % n), enclose(m(i / n, i % n), point));
  return Ball::of(acb_mat_det, balls);
}

// Plain elimination modulo a prime, which shares nothing with FLINT's multimodular method.
std::optional<std::uint64_t> determinant_modulo(const Matrix& m, std::uint64_t p) {
  const auto reduce = [p](const Rational& value) -> std::optional<std::uint64_t> {
    const std::uint64_t below = mpz_fdiv_ui(value.get_den_mpz_t(), p);
    return below == 0 ? std::nullopt : std::optional(mpz_fdiv_ui(value.get_num_mpz_t(), p) * n_invmod(below, p) % p);
  };
  std::vector<std::vector<std::uint64_t>> rows(m.rows());
  for (size_t i = 0; i < m.entries().size(); ++i) {
    const auto entry = reduce(m.entries()[i].value());
    if (!entry) return std::nullopt;
    rows[i / m.rows()].push_back(*entry);
  }
  std::uint64_t product = 1;
  for (size_t k = 0; k < rows.size(); ++k) {
    const auto pivot =
        std::find_if(rows.begin() + static_cast<long>(k), rows.end(), [k](const auto& row) { return row[k] != 0; });
    if (pivot == rows.end()) return 0;
    if (&*pivot != &rows[k]) product = p - product;
    pivot->swap(rows[k]);
    product = product * rows[k][k] % p;
    const std::uint64_t inverse = n_invmod(rows[k][k], p);
    for (size_t i = k + 1; i < rows.size(); ++i) {
      if (rows[i][k] == 0) continue;
      const std::uint64_t factor = p - rows[i][k] * inverse % p;
      for (size_t j = k; j < rows.size(); ++j) rows[i][j] = (rows[i][j] + factor * rows[k][j]) % p;
    }
  }
  return product;
}

Check check_rref(const Matrix& m, const Matrix& reduced, const Scope& scope) {
  // The input is its own pivot columns times the nonzero rows, and those columns are independent.
  std::vector<size_t> pivots;
  Exprs rows;
  for (size_t i = 0; i < reduced.rows(); ++i) {
    const Exprs row = reduced.row(i);
    const auto lead =
        static_cast<size_t>(std::ranges::find_if(row, [](const Expr& e) { return e != 0; }) - row.begin());
    if (lead == row.size()) continue;
    if (row[lead] != 1 || pivots.size() != i || (i > 0 && lead <= pivots.back())) return refuted();
    pivots.push_back(lead);
    rows.push_back(list(row));
  }
  if (pivots.empty()) return check_same(m.to_expr(), reduced.to_expr(), "it is the zero matrix", scope);
  Exprs columns;
  const Matrix transposed = m.transposed();
  for (const size_t pivot : pivots) columns.push_back(list(transposed.row(pivot)));
  const Matrix chosen(list(columns));
  if (row_reduce(chosen, scope).pivots.size() != pivots.size()) return refuted();
  return check_same((chosen.transposed() * Matrix(list(rows))).to_expr(), m.to_expr(),
                    "its rows, times the independent pivot columns, give the input", scope);
}

Answer generic(const Expr& value, const Echelon& echelon, const Args& a) {
  Answer answer(value);
  answer.conditions =
      nonzero_conditions(list(mapped(echelon.divisors, [](const Expr& e) { return 1 / e; })), a[0], {}, a.scope);
  return answer;
}

Check check_rank(const Args& a, const Expr& answer) {
  const Echelon echelon = row_reduce(Matrix(a[0]), a.scope);
  return answer == static_cast<long>(echelon.pivots.size()) ? check_rref(Matrix(a[0]), echelon.reduced, a.scope)
                                                            : refuted();
}

Answer nullspace(const Args& a) {
  Exprs basis;
  for (const Exprs& vector : null_space(Matrix(a[0]), a.scope)) basis.push_back(list(vector));
  return generic(list(basis), row_reduce(Matrix(a[0]), a.scope), a);
}

Check check_nullspace(const Args& a, const Expr& answer) {
  const Matrix m(a[0]);
  if (answer.size() + row_reduce(m.transposed(), a.scope).pivots.size() != m.columns()) return refuted();
  if (answer.size() == 0) return exactly("the columns are independent");
  if (row_reduce(Matrix(answer), a.scope).pivots.size() != answer.size()) return refuted();
  return check_same((m * Matrix(answer).transposed()).to_expr(), Matrix(m.rows(), answer.size()).to_expr(),
                    "the rank leaves this many, and A times each is 0", a.scope);
}

Answer linsolve(const Args& a) {
  const Matrix m(a[0]);
  auto solution = solve_linear(m, a[1].args(), a.scope);
  const Exprs generic_only = a[0].has_symbols() || a[1].has_symbols()
                                 ? generic(0, row_reduce(m.beside(Matrix::column(a[1].args())), a.scope), a).conditions
                                 : Exprs();
  if (!solution && !generic_only.empty())
    fail(Fault::undefined, "The system has no solution for {}. Give the other values with 'vars'.",
         quote(call("and", generic_only)));
  if (!solution)
    fail(Fault::undefined,
         "The system has no solution. For least squares, try linsolve(transpose(A)*A, transpose(A)*b).");
  Answer answer(0);
  int count = 0;
  for (const Exprs& vector : m.rows() == m.columns() && m.is_rational() && determinant(m) != 0
                                 ? std::vector<Exprs>()
                                 : null_space(m, a.scope)) {
    Expr free;
    do {
      free = Expr::symbol(fmt::format("t{}", ++count));
    } while (contains(list({a[0], a[1]}), free));
    answer.notes.push_back(fmt::format("{} is free.", free.name()));
    for (size_t i = 0; i < vector.size(); ++i) (*solution)[i] = (*solution)[i] + free * vector[i];
  }
  answer.value = list(*solution);
  answer.conditions = nonzero_conditions(answer.value, list({a[0], a[1]}), {}, a.scope);
  answer.conditions.insert(answer.conditions.end(), generic_only.begin(), generic_only.end());
  return answer;
}

Answer invert(const Args& a) {
  const Expr entries = inverse(Matrix(a[0]), a.scope).to_expr();
  Answer answer(has_call(entries, "sin cos sinh cosh") ? tidy(entries) : entries);
  answer.conditions = nonzero_conditions(answer.value, a[0], {}, a.scope);
  return answer;
}

Expr dot(const Expr& a, const Expr& b) {
  if (a.size() != b.size())
    fail(Fault::bad_input, "The lists have {} and {} entries. They must match.", a.size(), b.size());
  Exprs terms(a.size());
  std::ranges::transform(a.args(), b.args(), terms.begin(), std::multiplies<>());
  return tidy(add(terms));
}

Expr cross(const Args& a) {
  if (a[0].size() != 3 || a[1].size() != 3) fail(Fault::bad_input, "cross takes two lists of three entries.");
  const auto part = [&a](size_t i, size_t j) { return tidy(a[0][i] * a[1][j] - a[0][j] * a[1][i]); };
  return list({part(1, 2), part(2, 0), part(0, 1)});
}

Check check_cross(const Args& a, const Expr& answer) {
  const Expr probe = list({fresh_symbol(), fresh_symbol(), fresh_symbol()});
  return check_same(determinant(Matrix(list({a[0], a[1], probe}))), dot(answer, probe),
                    "its dot product with any vector is the determinant", a.scope);
}

Exprs entries_of(const Expr& e) {
  if (is_matrix(e)) return Matrix(e).entries();
  if (e.is_list() ? !std::ranges::all_of(e.args(), is_scalar) : !is_scalar(e))
    fail(Fault::bad_input, "norm takes a vector or a matrix.");
  return e.is_list() ? e.args() : Exprs{e};
}

Expr norm(const Args& a) {
  const Exprs sizes = mapped(entries_of(a[0]), [](const Expr& e) { return abs(e); });
  const bool two_ways = is_matrix(a[0]) && a[0].size() > 1 && a[0][0].size() > 1;
  if (a.has(1) && (two_ways || !a[0].is_list()))
    fail(Fault::bad_input, "p applies to a vector, as in norm([3, 4], 1). For the spectral norm, try singular_values.");
  if (two_ways) a.evaluator.findings.note("This is the Frobenius norm. For the spectral norm, try singular_values.");
  const Expr p = a.has(1) ? a[1] : 2;
  if (p == infinity()) return call("max", sizes);
  if (!(p - 1).known(kNonnegative)) fail(Fault::bad_input, "p is at least 1, or inf.");
  return pow(tidy(add(mapped(sizes, [&p](const Expr& size) { return pow(size, p); }))), 1 / p);
}

Expr trace(const Args& a) {
  const Matrix m(a[0]);
  Exprs diagonal;
  for (size_t i = 0; i < m.square().rows(); ++i) diagonal.push_back(m(i, i));
  return add(diagonal);
}

// For an op that is no more than its definition, in exact arithmetic.
LegacyOp defined_op(LegacyOp op, Expr (*definition)(const Args&)) {
  op.methods = {[definition](const Args& a) { return checked(definition(a), exactly("exact arithmetic")); }};
  op.check = [definition](const Args& a, const Expr& answer) { return by_definition(definition(a), answer, a.scope); };
  return op;
}

}  // namespace

Check check_determinant(const Expr& matrix, const Expr& answer, const Scope& scope) {
  const Matrix m(matrix);
  if (m.is_rational() && answer.is_number()) {
    for (const std::uint64_t p : {2147483647, 2147483629, 2147483587}) {
      const auto wanted = determinant_modulo(m, p);
      if (wanted && wanted != determinant_modulo(Matrix::column({answer}), p)) return refuted();
    }
    return exactly("exact arithmetic, and elimination modulo three 31-bit primes agrees");
  }
  return for_samples(symbols_of(list({matrix, answer})), 3, scope, [&](const Substitution& sample) {
    const Truth same =
        agree([&] { return std::pair(ball_determinant(m, to_point(sample)), enclose(answer, to_point(sample))); });
    return same == Truth::yes  ? tested("agrees with Arb's determinant to 30 digits")
           : same == Truth::no ? refuted()
                               : unchecked("it has no numerical value");
  });
}

std::vector<Op> matrix_ops() {
  return from_legacy({
      {"det",
       "A:matrix",
       "The determinant.",
       {{"det([[1, 2], [3, 4]])", "-2"}, {"det([[a, b], [c, d]])", "a*d - b*c"}},
       {[](const Args& a) {
         Answer answer(tidy(determinant(Matrix(a[0]))));
         answer.exact = true;
         return answer;
       }},
       [](const Args& a, const Expr& answer) { return check_determinant(a[0], answer, a.scope); }},
      {"inverse",
       "A:matrix",
       "The inverse matrix.",
       {{"inverse([[1, 2], [3, 4]])", "[[-2, 1], [3/2, -1/2]]"}},
       {invert},
       [](const Args& a, const Expr& answer) {
         return check_same((Matrix(a[0]) * Matrix(answer)).to_expr(), Matrix::identity(answer.size()).to_expr(),
                           "A times it is the identity", a.scope);
       },
       "invert"},
      defined_op({"transpose",
                  "A:any",
                  "Rows become columns. A flat list becomes a column.",
                  {{"transpose([[1, 2], [3, 4]])", "[[1, 3], [2, 4]]"}},
                  {}},
                 [](const Args& a) { return Matrix(is_matrix(a[0]) ? a[0] : list({a[0]})).transposed().to_expr(); }),
      defined_op({"trace", "A:matrix", "The sum of the diagonal.", {{"trace([[1, 2], [3, 4]])", "5"}}, {}}, trace),
      defined_op({"identity", "n:integer", "The identity matrix.", {{"identity(2)", "[[1, 0], [0, 1]]"}}, {}},
                 [](const Args& a) { return Matrix::identity(a.within(0, 1, 2000)).to_expr(); }),
      {"rank",
       "A:matrix",
       "The rank.",
       {{"rank([[1, 2], [2, 4]])", "1"}},
       {[](const Args& a) {
         const Echelon echelon = row_reduce(Matrix(a[0]), a.scope);
         return generic(static_cast<long>(echelon.pivots.size()), echelon, a);
       }},
       check_rank,
       "independent dimension"},
      {"rref",
       "A:matrix",
       "The reduced row echelon form.",
       {{"rref([[1, 2, 3], [4, 5, 6]])", "[[1, 0, -1], [0, 1, 2]]"}},
       {[](const Args& a) {
         const Echelon echelon = row_reduce(Matrix(a[0]), a.scope);
         return generic(echelon.reduced.to_expr(), echelon, a);
       }},
       [](const Args& a, const Expr& answer) { return check_rref(Matrix(a[0]), Matrix(answer), a.scope); },
       "gaussian elimination reduction"},
      {"nullspace",
       "A:matrix",
       "A basis of the vectors that A sends to 0.",
       {{"nullspace([[1, 2], [2, 4]])", "[[-2, 1]]"}},
       {nullspace},
       check_nullspace,
       "kernel null space"},
      {"linsolve",
       "A:matrix, b:list",
       "The solution of A*x = b, with t1, t2, ... for what is free.",
       {{"linsolve([[2, 1], [1, 3]], [5, 10])", "[1, 3]"}},
       {linsolve},
       [](const Args& a, const Expr& x) {
         return check_same(list((Matrix(a[0]) * Matrix::column(x.args())).entries()), a[1], "A times it is b", a.scope);
       },
       "linear system matrix"},
      defined_op({"dot",
                  "a:list, b:list",
                  "The dot product, with no conjugation.",
                  {{"dot([1, 2], [3, 4])", "11"}},
                  {},
                  nullptr,
                  "inner scalar vectors"},
                 [](const Args& a) { return dot(a[0], a[1]); }),
      {"cross",
       "a:list, b:list",
       "The cross product of two vectors.",
       {{"cross([1, 0, 0], [0, 1, 0])", "[0, 0, 1]"}},
       {cross},
       check_cross},
      defined_op({"norm",
                  "a:any, p?",
                  "The p-norm of a vector, with p = 2 unless given, or the Frobenius norm of a matrix.",
                  {{"norm([3, 4])", "5"}},
                  {},
                  nullptr,
                  "length magnitude"},
                 norm),
  });
}

}  // namespace reckon
