#include "math/areas/integers/certificates.h"

#include "math/areas/integers/factors.h"
#include "math/arith/factoring.h"
#include "math/arith/modular.h"
#include "math/kernel/integers.h"
#include "math/term/walk.h"

namespace reckon {

std::optional<Integer> whole_value(const Candidate& answer) {
  return answer.has_value() && answer.value.is_integer() ? std::optional(answer.value.integer()) : std::nullopt;
}

std::optional<std::vector<Integer>> whole_numbers(const Exprs& items) {
  std::vector<Integer> numbers;
  for (const Expr& item : items) {
    if (!item.is_integer()) return std::nullopt;
    numbers.push_back(item.integer());
  }
  return numbers;
}

Proof with_factorizations(const Statement& statement) {
  std::vector<Proof> parts;
  for (const Expr& part : conjuncts_of(statement.proposition))
    parts.push_back({.certificate = is_predicate(part) ? as_pairs(prime_powers(part[0].integer())) : Exprs()});
  return statement.proposition.is_call("and") ? Proof{.parts = std::move(parts)} : parts[0];
}

Check test_granting_primes(const std::optional<Statement>& statement) {
  if (!statement) return refuted();
  const Proof proof = with_factorizations(*statement);
  const auto is_long = [](const Expr& e) { return e.is_integer() && has_more_digits(e.integer(), kMostProvedDigits); };
  Exprs granted;
  for (const Expr& factor : parts_where(as_term(proof), is_long)) {
    if (test_prime(factor.integer()).passed()) granted.push_back(primality(factor.integer()));
  }
  return tested_if(!granted.empty() && prove(statement->proposition, granted, proof),
                   fmt::format("{}; a factor of over {} digits is only tested for primality", statement->in_words,
                               kMostProvedDigits));
}

}  // namespace reckon
