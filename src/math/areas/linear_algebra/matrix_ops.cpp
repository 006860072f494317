#include "math/areas/linear_algebra/matrices.h"
#include "math/areas/linear_algebra/ops.h"
#include "math/arith/bareiss.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

bool is_vector(const Expr& e, size_t size) {
  return e.is_list() && e.size() == size && std::ranges::all_of(e.args(), is_scalar);
}

bool gives_scalar(const Candidate& answer) { return answer.has_value() && is_scalar(answer.value); }

MaybeClaims claims_of_determinant(const OfMatrix& q, const Candidate& answer) {
  if (!gives_scalar(answer)) return std::nullopt;
  return MatrixClaims{{needs_no_more(answer.value, q.rows()), has_determinant(q.rows(), answer.value)},
                      "fraction-free elimination gives it"};
}

MaybeClaims claims_of_inverse(const OfMatrix& q, const Candidate& answer) {
  const size_t n = q.a.rows();
  if (has_size(answer.value, n, n)) {
    return MatrixClaims{
        {needs_no_more(answer.value, q.rows()), is_product(q.rows(), answer.value, Matrix::identity(n).to_expr())},
        "A times it is the identity"};
  }
  if (answer.has_value()) return std::nullopt;
  if (answer.witnesses.empty()) return MatrixClaims{{has_determinant(q.rows(), 0)}, "the determinant is 0"};
  if (!is_vector(answer.witnesses[0], n) || answer.witnesses[0].has_symbols()) return std::nullopt;
  const Expr vector = column_of(answer.witnesses[0].args());
  return MatrixClaims{{has_rank_at_least(vector, 1), is_product(q.rows(), vector, zero_matrix(n, 1))},
                      "A sends a vector to 0"};
}

std::optional<Statement> is_transposed(const Transposition& q, const Candidate& answer) {
  return Statement{is_transpose(q.rows(), answer.value), "its columns are the rows of A"};
}

MaybeClaims claims_of_trace(const OfMatrix& q, const Candidate& answer) {
  if (!gives_scalar(answer)) return std::nullopt;
  Exprs diagonal;
  for (size_t i = 0; i < q.a.square().rows(); ++i) diagonal.push_back(q.a(i, i));
  return MatrixClaims{
      {needs_no_more(answer.value, q.rows()), is_inner_product(diagonal, Exprs(diagonal.size(), 1), answer.value)},
      "the diagonal adds up to it"};
}

std::optional<Statement> is_identity_matrix(const IdentityMatrix& q, const Candidate& answer) {
  const size_t n = q.n.get_ui();
  if (!has_size(answer.value, n, n) || answer.value[n - 1][n - 1] != 1) return std::nullopt;
  return Statement{is_reduced_echelon(answer.value), "it is the square echelon form with no zero row"};
}

// A is its own pivot columns times the nonzero rows, and those columns are independent, so both have the same row
// space.
MaybeClaims claims_of_echelon(const OfMatrix& q, const Expr& form) {
  const auto pivots = has_size(form, q.a.rows(), q.a.columns()) ? leading_columns(Matrix(form)) : std::nullopt;
  if (!pivots) return std::nullopt;
  if (pivots->empty()) return MatrixClaims{{equation(q.rows(), form)}, "it is the zero matrix"};
  const size_t rank = pivots->size();
  Matrix chosen(q.a.rows(), rank);
  for (size_t k = 0; k < q.a.rows() * rank; ++k) chosen(k / rank, k % rank) = q.a(k / rank, (*pivots)[k % rank]);
  const Expr columns = chosen.to_expr();
  const Expr rows = list(Exprs(form.args().begin(), form.args().begin() + static_cast<long>(rank)));
  return MatrixClaims{{is_reduced_echelon(form), needs_no_more(form, q.rows()), is_product(columns, rows, q.rows()),
                       has_rank_at_least(columns, rank)},
                      "the independent pivot columns, times the rows of the echelon form, give A"};
}

MaybeClaims claims_of_rref(const OfMatrix& q, const Candidate& answer) { return claims_of_echelon(q, answer.value); }

MaybeClaims claims_of_rank(const OfMatrix& q, const Candidate& answer) {
  if (!answer.has_value()) return std::nullopt;
  const size_t most = std::min(q.a.rows(), q.a.columns());
  if (answer.value == static_cast<long>(most))
    return MatrixClaims{{has_rank_at_least(q.rows(), most)}, "a minor of the full size is not 0"};
  const auto pivots = answer.witnesses.empty() ? std::nullopt : leading_columns(Matrix(answer.witnesses[0]));
  if (!pivots || answer.value != std::ssize(*pivots)) return std::nullopt;
  return claims_of_echelon(q, answer.witnesses[0]);
}

MaybeClaims claims_of_null_space(const OfMatrix& q, const Candidate& answer) {
  const Expr& basis = answer.value;
  const size_t n = q.a.columns();
  if (basis == list({})) return MatrixClaims{{has_rank_at_least(q.rows(), n)}, "the columns are independent"};
  if (basis.size() > n || !has_size(basis, basis.size(), n)) return std::nullopt;
  return MatrixClaims{
      {needs_no_more(basis, q.rows()),
       is_product(q.rows(), Matrix(basis).transposed().to_expr(), zero_matrix(q.a.rows(), basis.size())),
       has_rank_at_least(basis, basis.size()), has_rank_at_least(q.rows(), n - basis.size())},
      "they are independent, A times each is 0, and the rank leaves no more"};
}

MaybeClaims claims_of_no_solution(const MatrixEquation& q, const Exprs& witnesses) {
  if (witnesses.empty() || !is_vector(witnesses[0], q.a.rows())) return std::nullopt;
  Exprs contradiction(q.a.columns() + 1);
  contradiction.back() = 1;
  return MatrixClaims{{needs_no_more(witnesses[0], q.augmented()),
                       is_product(list({witnesses[0]}), q.augmented(), list({list(contradiction)}))},
                      "a combination of the equations reads 0 = 1"};
}

// It is linear in its free symbols, which move it in as many independent directions as the rank leaves.
MaybeClaims claims_of_solution(const MatrixEquation& q, const Candidate& answer) {
  if (!answer.has_value()) return claims_of_no_solution(q, answer.witnesses);
  const Expr& x = answer.value;
  const Expr system = q.augmented();
  Exprs free = symbols_of(x);
  std::erase_if(free, [&system](const Expr& t) { return contains(system, t); });
  if (!is_vector(x, q.a.columns()) || free.size() > x.size()) return std::nullopt;
  MatrixClaims claims{{needs_no_more(x, system), is_product(q.rows(), column_of(x.args()), column_of(q.b)),
                       has_rank_at_least(q.rows(), x.size() - free.size())},
                      "A times it is b, and the rank leaves no other solution"};
  if (free.empty()) return claims;
  Matrix parts(free.size() + 1, x.size());  // The direction of each free symbol, and then the rest.
  for (size_t j = 0; j < x.size(); ++j) {
    for (const auto& [part, factor] : collect_terms(x[j], free))
      parts(static_cast<size_t>(std::ranges::find(free, part) - free.begin()), j) = factor;
  }
  Exprs directions = parts.to_expr().args();
  directions.pop_back();
  claims.parts.push_back(has_rank_at_least(list(directions), free.size()));
  free.emplace_back(1);
  claims.parts.push_back(is_product(list({list(free)}), parts.to_expr(), list({x})));
  return claims;
}

MaybeClaims claims_of_dot(const VectorPair& q, const Candidate& answer) {
  if (!gives_scalar(answer)) return std::nullopt;
  return MatrixClaims{{needs_no_more(answer.value, q.both()), is_inner_product(q.a, q.b, answer.value)},
                      "the row times the column gives it"};
}

MaybeClaims claims_of_cross(const VectorPair& q, const Candidate& answer) {
  if (!is_vector(answer.value, 3)) return std::nullopt;
  MatrixClaims claims{{needs_no_more(answer.value, q.both())},
                      "its dot product with each unit vector is the determinant"};
  for (size_t i = 0; i < 3; ++i)
    claims.parts.push_back(
        has_determinant(list({list(q.a), list(q.b), list(Matrix::identity(3).row(i))}), answer.value[i]));
  return claims;
}

MaybeClaims claims_of_norm(const VectorNorm& q, const Candidate& answer) {
  if (!gives_scalar(answer)) return std::nullopt;
  Exprs sizes = q.sizes();
  const Expr p = q.p.value_or(2);
  if (p == infinity()) {
    if (sizes.empty()) sizes = {0};
    if (std::ranges::count(sizes, answer.value) == 0 || answer.value.has_symbols())
      return MatrixClaims{{equation(answer.value, call("max", sizes))}, "it is the maximum of the sizes, as written"};
    return MatrixClaims{mapped(sizes, [&answer](const Expr& size) { return relation("<=", size, answer.value); }),
                        "it is the size of an entry, and none is larger"};
  }
  const Exprs powers = mapped(sizes, [&p](const Expr& size) { return pow(size, p); });
  return MatrixClaims{{needs_no_more(answer.value, list({q.a, 1 / p})), is_principal_root(answer.value, p),
                       is_inner_product(powers, Exprs(powers.size(), 1), pow(answer.value, p))},
                      "its power is the sum of those of the entries"};
}

}  // namespace

std::vector<Op> matrix_ops() {
  return {
      declare_claiming(claims_of_determinant,
                       {
                           .name = "det",
                           .doc = "The determinant.",
                           .examples = {{"det([[1, 2], [3, 4]])", "-2"}, {"det([[a, b], [c, d]])", "a*d - b*c"}},
                           .keywords = "determinant ; matrix",
                           .methods = {find_determinant},
                       }),
      declare_claiming(claims_of_inverse,
                       {
                           .name = "inverse",
                           .doc = "The inverse matrix.",
                           .examples = {{"inverse([[1, 2], [3, 4]])", "[[-2, 1], [3/2, -1/2]]"}},
                           .keywords = "invert",
                           .methods = {find_inverse, find_singularity},
                       }),
      declare<Transposition>({
          .name = "transpose",
          .doc = "Rows become columns. A flat list becomes a column.",
          .examples = {{"transpose([[1, 2], [3, 4]])", "[[1, 3], [2, 4]]"}},
          .keywords = "; matrix",
          .methods = {find_transpose},
          .statement = is_transposed,
      }),
      declare_claiming(claims_of_trace,
                       {
                           .name = "trace",
                           .doc = "The sum of the diagonal.",
                           .examples = {{"trace([[1, 2], [3, 4]])", "5"}},
                           .keywords = "; matrix",
                           .methods = {find_trace},
                       }),
      declare<IdentityMatrix>({
          .name = "identity",
          .doc = "The identity matrix.",
          .examples = {{"identity(2)", "[[1, 0], [0, 1]]"}},
          .methods = {make_identity},
          .statement = is_identity_matrix,
      }),
      declare_claiming(claims_of_rank,
                       {
                           .name = "rank",
                           .doc = "The rank.",
                           .examples = {{"rank([[1, 2], [2, 4]])", "1"}},
                           .keywords = "independent independence ; dimension linearly matrix",
                           .methods = {find_rank},
                       }),
      declare_claiming(claims_of_rref,
                       {
                           .name = "rref",
                           .doc = "The reduced row echelon form.",
                           .examples = {{"rref([[1, 2, 3], [4, 5, 6]])", "[[1, 0, -1], [0, 1, 2]]"}},
                           .keywords = "gaussian gauss echelon ; reduce elimination reduction jordan matrix",
                           .methods = {find_echelon_form},
                       }),
      declare_claiming(claims_of_null_space,
                       {
                           .name = "nullspace",
                           .doc = "A basis of the vectors that A sends to 0.",
                           .examples = {{"nullspace([[1, 2], [2, 4]])", "[[-2, 1]]"}},
                           .keywords = "kernel null ; space matrix",
                           .methods = {find_null_space},
                       }),
      declare_claiming(claims_of_solution,
                       {
                           .name = "linsolve",
                           .doc = "The solution of A*x = b, with t1, t2, ... for what is free.",
                           .examples = {{"linsolve([[2, 1], [1, 3]], [5, 10])", "[1, 3]"}},
                           .keywords = "cramer ; linear system matrix solve equations ax b",
                           .methods = {solve_by_elimination},
                       }),
      declare_claiming(claims_of_dot,
                       {
                           .name = "dot",
                           .doc = "The dot product, with no conjugation.",
                           .examples = {{"dot([1, 2], [3, 4])", "11"}},
                           .keywords = "inner projection ; scalar vectors angle",
                           .methods = {find_dot_product},
                       }),
      declare_claiming(claims_of_cross,
                       {
                           .name = "cross",
                           .doc = "The cross product of two vectors.",
                           .examples = {{"cross([1, 0, 0], [0, 1, 0])", "[0, 0, 1]"}},
                           .methods = {find_cross_product},
                       }),
      declare_claiming(claims_of_norm,
                       {
                           .name = "norm",
                           .doc = "The p-norm of a vector, with p = 2 unless given, or the Frobenius norm of a matrix.",
                           .examples = {{"norm([3, 4])", "5"}},
                           .keywords = "magnitude frobenius hypot ; length euclidean distance",
                           .methods = {find_norm},
                       }),
  };
}

}  // namespace reckon
