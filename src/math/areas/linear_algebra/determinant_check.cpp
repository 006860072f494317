#include "math/areas/linear_algebra/determinant_check.h"

#include "math/areas/linear_algebra/enclosed_matrix.h"
#include "math/arith/attempt.h"
#include "math/arith/modular_matrix.h"
#include "math/evidence/sampling.h"

namespace reckon {
namespace {

constexpr size_t kDeterminantSamples = 3;  // Positive, negative and mixed values.

Check check_residues(const Matrix& m, const Expr& answer) {
  Check check = unchecked("each prime of the check divides a denominator");
  for (const std::uint64_t prime : kWordPrimes) {
    const auto wanted = eliminate_modulo(m, prime);
    if (!wanted) continue;
    const auto given = eliminate_modulo(Matrix::column({answer}), prime);
    if (!given || given->determinant != wanted->determinant) return refuted();
    check = tested("elimination modulo 31-bit primes agrees");
  }
  return check;
}

Check check_at(const Expr& matrix, const Expr& answer, const Substitution& sample) {
  const auto instance = unless_refused([&] { return std::optional(substitute(list({matrix, answer}), sample)); });
  if (instance && Matrix((*instance)[0]).is_rational() && (*instance)[1].is_number())
    return check_residues(Matrix((*instance)[0]), (*instance)[1]);
  bool is_finite = false;
  const Truth same = agree([&] {
    const Point point = to_point(sample);
    const std::pair routes(Ball::of(acb_mat_det, EnclosedMatrix(Matrix(matrix), point)), enclose(answer, point));
    is_finite = routes.first.finite() && routes.second.finite();
    return routes;
  });
  if (same != Truth::unknown) return tested_if(same == Truth::yes, "agrees with Arb's determinant to 30 digits");
  return is_finite && matrix.has_decimals()
             ? tested("agrees with Arb's determinant within the accuracy of the decimals")
             : unchecked("it has no numerical value");
}

}  // namespace

Check check_determinant(const Expr& matrix, const Expr& answer, const Scope& scope) {
  if (!matrix.has_symbols() && answer.is_number()) {
    if (const Matrix m(matrix); m.is_rational()) return check_residues(m, answer);
  }
  return for_samples(symbols_of(list({matrix, answer})), kDeterminantSamples, scope,
                     [&](const Substitution& sample) { return check_at(matrix, answer, sample); });
}

}  // namespace reckon
