#include "math/areas/algebra/certificates.h"

#include "math/arith/polynomial.h"
#include "math/kernel/theorem.h"

namespace reckon {
namespace {

Exprs bezout_multipliers(const Exprs& numbers) {
  std::vector<Integer> multipliers;
  Integer common;
  for (const Expr& number : numbers) {
    Integer scale = 1;
    Integer own;
    if (common != 1 && number.is_integer())
      mpz_gcdext(common.get_mpz_t(), scale.get_mpz_t(), own.get_mpz_t(), common.get_mpz_t(),
                 number.integer().get_mpz_t());
    for (size_t i = 0; i < multipliers.size() && scale != 1; ++i) multipliers[i] *= scale;
    multipliers.push_back(own);
  }
  return {multipliers.begin(), multipliers.end()};
}

// Some polynomials, such as x^4 + 1, split modulo every prime. Those are left to the empty proof.
Proof proof_of_irreducibility(const Expr& statement) {
  constexpr size_t kHighestPatternDegree =
      200;                           // Past it, factoring modulo each prime takes longer than the answer did.
  constexpr long kPrimesTried = 24;  // A random polynomial needs about five.
  for (const Expr& x : symbols_of(statement[0])) {
    if (coefficients(statement[0], x).value_or(Exprs()).size() > kHighestPatternDegree + 1) continue;
    Proof proof{"degree patterns", {x}};
    for (Integer prime = 2; std::ssize(proof.certificate) <= kPrimesTried;
         mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t()))
      proof.certificate.emplace_back(prime);
    if (prove(statement, {}, proof)) return proof;
  }
  return {};
}

}  // namespace

Proof proof_about_polynomials(const Expr& proposition) {
  if (proposition.is_named("?irreducible")) return proof_of_irreducibility(proposition);
  if (proposition.is_named("?no common divisor")) return {"", bezout_multipliers(proposition.args())};
  Proof proof;
  for (const Expr& part : proposition.is_call("and") ? proposition.args() : Exprs())
    proof.parts.push_back(proof_about_polynomials(part));
  return proof;
}

}  // namespace reckon
