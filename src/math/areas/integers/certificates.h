// What the statements about whole numbers share: reading a candidate, and the factorizations that prove them.
#pragma once

#include "math/language/op.h"

namespace reckon {

std::optional<Integer> whole_value(const Candidate& answer);  // Nothing if it has no value, or one of another kind.
std::optional<std::vector<Integer>> whole_numbers(const Exprs& items);

// Gives each predicate of a conjunction the prime powers of its first argument.
Proof with_factorizations(const Statement& statement);

// For a statement that the kernel cannot prove only because a factor is too long for a proof of primality. The kernel
// is granted each such factor that passes FLINT's test, and must prove all the rest.
Check test_granting_primes(const std::optional<Statement>& statement);

template <typename Q>
Proof certify_by_factoring(const Q& /*question*/, const Candidate& /*answer*/, const Statement& statement) {
  return with_factorizations(statement);
}

template <typename Q>
auto granting_primes(std::optional<Statement> (*statement)(const Q&, const Candidate&)) {
  return [statement](const Q& q, const Candidate& answer) { return test_granting_primes(statement(q, answer)); };
}

}  // namespace reckon
