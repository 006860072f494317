// The p-norms of a vector, and the norms of a matrix.
#pragma once

#include "math/areas/linear_algebra/matrix_claims.h"

namespace reckon {

struct NormOfArray : Question {
  using Question::Question;
  Expr a = required("a", takes::any);
  std::optional<Expr> p = optional("p", takes::any);

  bool has_two_ways() const { return is_matrix(a) && a.size() > 1 && a[0].size() > 1; }  // Else it is a vector.
  bool is_spectral() const { return has_two_ways() && p == Expr(2); }
  // Each other norm is that of some order of some sizes: of the entries, or of the sums of the rows or the columns.
  Expr order() const;
  Exprs sizes() const;
  static bool has_parameters() { return false; }  // None that could need a condition.

 private:
  bool names_frobenius() const;
};

// It is put together from rank, pinv and norm as the question is read, and rests on their checks.
struct ConditionNumber : OfMatrix {
  explicit ConditionNumber(Call& call);
  Expr p = defaulted("p", takes::any, "2");
  Expr product;
  Grounds grounds;
};

std::optional<Candidate> find_exact_norm(const NormOfArray& q);
MaybeClaims claims_of_norm(const NormOfArray& q, const Candidate& answer);
std::optional<Candidate> find_decimal_norm(const NormOfArray& q);
Check test_decimal_norm(const NormOfArray& q, const Candidate& answer);

}  // namespace reckon
