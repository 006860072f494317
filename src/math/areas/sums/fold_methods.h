// The methods of sum and product over a finite range, and their test.
#pragma once

#include "math/areas/sums/fold.h"

namespace reckon {

// A candidate's first witness says what the others are.
namespace witness {
// A formula, in the general index, for the total up to that index. The answer is its value at the upper bound.
inline Expr partial_totals() { return Expr::text("partial totals"); }
inline Expr missing_term() { return Expr::text("missing term"); }  // An index at which the term has no value.
inline Expr derivation() { return Expr::text("derivation"); }      // Nothing: the method is valid in principle.

inline bool is(const Candidate& answer, const Expr& kind) {
  return !answer.witnesses.empty() && answer.witnesses[0] == kind;
}
}  // namespace witness

using FoldMethod = std::function<std::optional<Candidate>(const Fold&)>;
std::vector<FoldMethod> fold_methods();

// The total up to the general index, for the kernel's induction.
std::optional<Expr> partial_totals_behind(const Fold& q, const Candidate& answer);

Check test_fold(const Fold& q, const Candidate& answer);

}  // namespace reckon
