#include "math/areas/linear_algebra/norms.h"

#include "base/text.h"
#include "math/areas/linear_algebra/singular.h"
#include "math/areas/linear_algebra/spectra.h"
#include "math/arith/polynomial.h"
#include "math/language/evaluator.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

MaybeClaims claims_of_spectral_norm(const Matrix& m, const Candidate& answer) {
  MaybeClaims claims = answer.witnesses.size() == 1 ? are_singular_values(m, answer.witnesses[0]) : std::nullopt;
  if (!claims) return std::nullopt;
  const Expr& values = answer.witnesses[0];
  claims->in_words = "it is the square root of the largest eigenvalue of A times its adjoint";
  return answer.value == (values.has_symbols() ? call("max", values.args()) : values[0]) ? claims : std::nullopt;
}

}  // namespace

bool NormOfArray::names_frobenius() const {
  return p && (p->is(Kind::text) || p->is(Kind::symbol)) && is_word_of(lower_case(p->name()), "fro frobenius");
}

Expr NormOfArray::order() const {
  if (!p || names_frobenius()) return 2;
  if (!a.is_list()) fail(Fault::bad_input, "p applies to a vector or a matrix, as in norm([3, 4], 1).");
  if (has_two_ways() && *p != 1 && *p != 2 && *p != infinity())
    fail(Fault::bad_input, R"(For a matrix, p is 1, 2, inf or "fro".)");
  if (!is_scalar(*p) || (*p != infinity() && !(*p - 1).known(kNonnegative)))
    fail(Fault::bad_input, "p is at least 1, or inf.");
  return has_two_ways() && *p == 1 ? infinity() : *p;
}

Exprs NormOfArray::sizes() const {
  const auto sizes_of = [](const Exprs& entries) { return mapped(entries, [](const Expr& e) { return abs(e); }); };
  if (has_two_ways() && order() == infinity()) {
    const Expr lines = *p == 1 ? Matrix(a).transposed().to_expr() : a;
    return mapped(lines.args(), [&](const Expr& line) { return add(sizes_of(line.args())); });
  }
  const Exprs entries = is_matrix(a) ? Matrix(a).entries() : a.is_list() ? a.args() : Exprs{a};
  if (!std::ranges::all_of(entries, is_scalar)) fail(Fault::bad_input, "norm takes a vector or a matrix.");
  return sizes_of(entries);
}

ConditionNumber::ConditionNumber(Call& call) : OfMatrix(call) {
  if (call.evaluator == nullptr) return;
  if (a.rows() != a.columns() && p != 2) fail(Fault::bad_input, "For a matrix that is not square, p is 2.");
  const auto run = [this](const char* op, const Exprs& arguments) {
    const Judgement own = judge(Expr::raw(Kind::call, mapped(arguments, as_evaluated), op));
    grounds.add(own.grounds);
    return own.value;
  };
  const Expr size = run("norm", {rows(), p});
  if (run("rank", {rows()}) != static_cast<long>(std::min(a.rows(), a.columns()))) {
    product = infinity();
    return;
  }
  product = resolve(size * run("norm", {run("pinv", {rows()}), p})).value;
  if (!product.has_symbols() && !product.has_decimals()) product = expand(product);
}

std::optional<Candidate> find_exact_norm(const NormOfArray& q) {
  if (q.is_spectral()) return exact_spectral_norm(Matrix(q.a), q.scope);
  Exprs sizes = q.sizes();
  const Expr p = q.order();
  if (sizes.empty()) sizes = {0};
  if (p == infinity()) return call("max", sizes);
  Candidate answer(pow(tidy(add(mapped(sizes, [&p](const Expr& size) { return pow(size, p); }))), 1 / p));
  if (q.has_two_ways() && !q.p)
    answer.remarks.note("This is the Frobenius norm. For the spectral norm, write norm(A, 2).");
  return answer;
}

MaybeClaims claims_of_norm(const NormOfArray& q, const Candidate& answer) {
  if (!answer.has_value() || !is_scalar(answer.value)) return std::nullopt;
  if (q.is_spectral()) return claims_of_spectral_norm(Matrix(q.a), answer);
  Exprs sizes = q.sizes();
  const Expr p = q.order();
  if (p == infinity()) {
    if (sizes.empty()) sizes = {0};
    if (std::ranges::count(sizes, answer.value) == 0 || answer.value.has_symbols())
      return MatrixClaims{{equation(answer.value, call("max", sizes))}, "it is the maximum of the sizes, as written"};
    return MatrixClaims{mapped(sizes, [&answer](const Expr& size) { return relation("<=", size, answer.value); }),
                        q.has_two_ways() ? "it is one of the sums of sizes, and none is larger"
                                         : "it is the size of an entry, and none is larger"};
  }
  const Exprs powers = mapped(sizes, [&p](const Expr& size) { return pow(size, p); });
  return MatrixClaims{{needs_no_more(answer.value, list({q.a, 1 / p})), is_principal_root(answer.value, p),
                       is_inner_product(powers, Exprs(powers.size(), 1), pow(answer.value, p))},
                      "its power is the sum of those of the entries"};
}

std::optional<Candidate> find_decimal_norm(const NormOfArray& q) {
  if (!q.is_spectral()) return std::nullopt;
  return decimal_spectral_norm(Matrix(q.a), q.scope.digits);
}

Check test_decimal_norm(const NormOfArray& q, const Candidate& answer) {
  return q.is_spectral() && answer.has_value() ? test_spectral_norm(Matrix(q.a), answer.value, q.scope.digits)
                                               : refuted();
}

}  // namespace reckon
