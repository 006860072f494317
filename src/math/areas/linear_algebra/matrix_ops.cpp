#include "math/areas/linear_algebra/matrices.h"
#include "math/areas/linear_algebra/norms.h"
#include "math/areas/linear_algebra/ops.h"
#include "math/areas/linear_algebra/residue_matrices.h"
#include "math/arith/bareiss.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

bool is_vector(const Expr& e, size_t size) {
  return e.is_list() && e.size() == size && std::ranges::all_of(e.args(), is_scalar);
}

bool gives_scalar(const Candidate& answer) { return answer.has_value() && is_scalar(answer.value); }

MaybeClaims claims_of_determinant(const MatrixOverRing& q, const Candidate& answer) {
  if (q.modulus) return modulo::claims_of_determinant(q, answer);
  if (!gives_scalar(answer)) return std::nullopt;
  return MatrixClaims{{needs_no_more(answer.value, q.rows()), has_determinant(q.rows(), answer.value)},
                      "fraction-free elimination gives it"};
}

MaybeClaims claims_of_inverse(const MatrixOverRing& q, const Candidate& answer) {
  if (q.modulus) return modulo::claims_of_inverse(q, answer);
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

MaybeClaims claims_of_rref(const MatrixOverRing& q, const Candidate& answer) {
  if (q.modulus) return modulo::claims_of_echelon_form(q, answer);
  return claims_of_echelon(q, answer.value);
}

MaybeClaims claims_of_rank(const MatrixOverRing& q, const Candidate& answer) {
  if (q.modulus) return modulo::claims_of_rank(q, answer);
  if (!answer.has_value()) return std::nullopt;
  const size_t most = std::min(q.a.rows(), q.a.columns());
  if (answer.value == static_cast<long>(most))
    return MatrixClaims{{has_rank_at_least(q.rows(), most)}, "a minor of the full size is not 0"};
  const auto pivots = answer.witnesses.empty() ? std::nullopt : leading_columns(Matrix(answer.witnesses[0]));
  if (!pivots || answer.value != std::ssize(*pivots)) return std::nullopt;
  return claims_of_echelon(q, answer.witnesses[0]);
}

MaybeClaims claims_of_null_space(const MatrixOverRing& q, const Candidate& answer) {
  if (q.modulus) return modulo::claims_of_null_space(q, answer);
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
  if (q.modulus) return modulo::claims_of_solution(q, answer);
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
  const AffineFamily family(x, free);
  claims.parts.insert(claims.parts.end(), {has_rank_at_least(family.directions, free.size()), family.adds_up});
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

}  // namespace

std::vector<Op> matrix_ops() {
  return {
      declare_claiming(claims_of_determinant,
                       {
                           .name = "det",
                           .doc = "The determinant, modulo any number if one is given.",
                           .examples = {{"det([[1, 2], [3, 4]])", "-2"}, {"det([[a, b], [c, d]])", "a*d - b*c"}},
                           .keywords = "determinant ; matrix",
                           .methods = {find_determinant},
                       }),
      declare_claiming(claims_of_inverse,
                       {
                           .name = "inverse",
                           .doc = "The inverse matrix, modulo any number if one is given.",
                           .examples = {{"inverse([[1, 2], [3, 4]])", "[[-2, 1], [3/2, -1/2]]"},
                                        {"inverse([[3, 3], [2, 5]], modulus=26)", "[[15, 17], [20, 9]]"}},
                           .keywords = "invert hill ; cipher",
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
                           .doc = "The rank, modulo a prime if one is given.",
                           .examples = {{"rank([[1, 2], [2, 4]])", "1"}},
                           .keywords = "independent independence ; dimension linearly matrix",
                           .methods = {find_rank},
                       }),
      declare_claiming(claims_of_rref,
                       {
                           .name = "rref",
                           .doc = "The reduced row echelon form, modulo a prime if one is given.",
                           .examples = {{"rref([[1, 2, 3], [4, 5, 6]])", "[[1, 0, -1], [0, 1, 2]]"}},
                           .keywords = "gaussian gauss echelon ; reduce elimination reduction jordan matrix",
                           .methods = {find_echelon_form},
                       }),
      declare_claiming(claims_of_null_space,
                       {
                           .name = "nullspace",
                           .doc = "A basis of the vectors that A sends to 0, modulo a prime if one is given.",
                           .examples = {{"nullspace([[1, 2], [2, 4]])", "[[-2, 1]]"},
                                        {"nullspace([[1, 1, 0], [0, 1, 1]], modulus=2)", "[[1, 1, 1]]"}},
                           .keywords = "kernel null ; space matrix parity",
                           .methods = {find_null_space},
                       }),
      declare_claiming(
          claims_of_solution,
          {
              .name = "linsolve",
              .doc = "The solution of A*x = b, with t1, t2, ... for what is free, modulo a number if one is given.",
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
      declare_claiming(
          claims_of_norm,
          {
              .name = "norm",
              .doc = "The p-norm of a vector, with p = 2 unless given. Of a matrix, the Frobenius norm; or for p = 2 "
                     "the largest singular value, for 1 the largest column sum, and for inf the largest row sum.",
              .examples = {{"norm([3, 4])", "5"}, {"norm([[3, 0], [4, 5]], 2)", "3*sqrt(5)"}},
              .keywords = "magnitude frobenius hypot spectral ; length euclidean distance operator induced",
              .methods = {find_exact_norm, find_decimal_norm},
              .test = test_decimal_norm,
          }),
      declare<ConditionNumber>({
          .name = "cond",
          .doc = "The condition number norm(A, p)*norm(pinv(A), p), and inf unless the rank is full. For p = 2 it is "
                 "the largest singular value over the smallest.",
          .examples = {{"cond([[3, 0], [4, 5]])", "3"}, {"cond([[1, 2], [3, 4]], 1)", "21"}},
          .keywords = "condition_number conditioning conditioned ; condition number ill matrix",
          .methods = {[](const ConditionNumber& q) {
            q.rest_on(q.grounds);
            return Candidate(q.product);
          }},
          .statement =
              [](const ConditionNumber& q, const Candidate& answer) {
                return Statement{boolean(answer.has_value() && answer.value == q.product),
                                 "it is put together from these"};
              },
      }),
  };
}

}  // namespace reckon
