// The second route for claims that the kernel has not proved together: those with decimals or hard identities, and
// those that are too large. Each is evaluated in balls at sample points, or modulo primes.
#include "math/areas/linear_algebra/determinant_check.h"
#include "math/areas/linear_algebra/matrix_claims.h"
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"

namespace reckon {
namespace {

constexpr size_t kClaimSamples = 4;  // Enough for each pattern of signs that the sampler draws.

// The product of (value - x) must be det(A - x*I). Two values of x that no usual matrix has are tried.
Check test_spectrum(const Matrix& m, const Exprs& values, const Scope& scope) {
  if (values.size() != m.rows()) return refuted();
  Check check;
  for (const Expr& x : {rational(1009, 317), rational(-211, 1013)}) {
    const Expr product = mul(mapped(values, [&x](const Expr& value) { return value - x; }));
    check = test_equal(product, determinant(shifted(m, x)), scope);
    if (!check.passed()) return check;
  }
  return tested("the product of (value - x) is det(A - x*I) at two values of x; they " + check.method);
}

// A rank can only fall at special values, so one point shows what it is in general.
Check test_rank(const Expr& claim, const std::string& in_words, const Scope& scope) {
  const std::vector<Substitution> samples = sample_values(symbols_of(claim), kClaimSamples, scope);
  if (samples.empty()) return unchecked("no sample values satisfy the assumptions");
  const auto shows_it = [&claim](const Substitution& sample) {
    return unless_refused([&] { return prove(substitute(claim, sample), {}).has_value(); });
  };
  return tested_if(std::ranges::any_of(samples, shows_it), in_words + ", by a minor at a sample point");
}

Check test_order(const Expr& order, const std::string& in_words, const Scope& scope) {
  Check check = unchecked("a sign could not be told");
  for (const Substitution& sample : sample_values(symbols_of(order), kClaimSamples, scope)) {
    const Truth truth = holds_exactly(order, sample, scope);
    if (truth == Truth::no) return refuted();
    if (truth == Truth::yes) check = tested(in_words + ", at sample points");
  }
  return check;
}

Check test_claim(const Expr& claim, const std::string& in_words, const Scope& scope) {
  if (claim.is_named("?determinant")) return check_determinant(claim[0], claim[1], scope);
  if (claim.is_named("?spectrum")) return test_spectrum(Matrix(claim[0]), claim[1].args(), scope);
  if (claim.is_named("?product"))
    return check_same((Matrix(claim[0]) * Matrix(claim[1])).to_expr(), claim[2], in_words, scope);
  if (claim.is_call("=")) return check_same(claim[0], claim[1], in_words, scope);
  if (claim.is_named("?divides safely")) return exactly(in_words);  // Its conditions are added to the check.
  if (claim.is_named("?not zero")) return exactly_if(is_zero(claim[0], scope) == Truth::no, in_words);
  if (claim.is_named("?rank at least") && claim.has_symbols()) return test_rank(claim, in_words, scope);
  const Statement alone{Expr::raw(Kind::call, {claim}, "and"), in_words};
  if (prove(alone.proposition, scope.assumptions, certificates_for(alone, scope))) return exactly(in_words);
  if (is_relation(claim)) return test_order(claim, in_words, scope);
  if (!claim.is_named("?rising")) return refuted();
  Check check = exactly(in_words);
  for (size_t i = 1; i < claim[0].size() && !check.refuted(); ++i)
    check = weaker(check, test_claim(relation("<=", claim[0][i - 1], claim[0][i]), in_words, scope));
  return check;
}

}  // namespace

Check test_claims(const MatrixClaims& claims, const Scope& scope) {
  const Exprs missing = conditions_for(claims.parts, scope);
  Check check = exactly(claims.in_words);
  for (const Expr& claim : claims.parts) {
    const Check own = test_claim(claim, claims.in_words, scope.assuming(missing));
    if (own.refuted()) return own;
    Exprs conditions = check.conditions;
    conditions.insert(conditions.end(), own.conditions.begin(), own.conditions.end());
    check = weaker(check, own);
    check.conditions = conditions;
  }
  check.conditions.insert(check.conditions.end(), missing.begin(), missing.end());
  return check;
}

}  // namespace reckon
