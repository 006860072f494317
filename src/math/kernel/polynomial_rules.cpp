#include "math/kernel/polynomials.h"

#include <algorithm>

#include "math/arith/modular_polynomial.h"
#include "math/arith/modular_ring.h"
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/kernel/rule.h"

namespace reckon {
namespace {

constexpr ulong kLargePrime = (ulong{1} << 61U) - 1;
constexpr ulong kGenericValue = 1'000'003;  // Any value is sound. One that is special to the polynomials only fails.

bool is_rational_polynomial(const Expr& e) {
  return is_scalar(e) && is_rational_in_symbols(e) &&
         !any_part(e, [](const Expr& part) { return part.is(Kind::pow) && !part[1].known(kNonnegative); });
}

std::optional<ulong> small_prime(const Expr& e) {
  const bool is_prime = e.is_integer() && e.integer().fits_ulong_p() && n_is_prime(e.integer().get_ui()) != 0;
  return is_prime ? std::optional(e.integer().get_ui()) : std::nullopt;
}

// Clears the denominators, puts fixed values for all generators but one, and reduces modulo the prime. That maps
// products to products. Says whether the degree in that generator is kept, and so whether that of each factor is.
bool specialize(NmodPoly& image, const Poly& f, size_t generator) {
  const nmod_t modulus = image->mod;
  Integer scale = 1;
  f.for_each_term([&scale](const Rational& c, const std::vector<ulong>&) { scale = lcm(scale, c.get_den()); });
  f.for_each_term([&](const Rational& c, const std::vector<ulong>& exponents) {
    ulong term = mpz_fdiv_ui(Rational(c * scale).get_num_mpz_t(), modulus.n);
    for (size_t i = 0; i < exponents.size(); ++i) {
      const ulong value = (kGenericValue + i) * (i * i + 1) % modulus.n;
      if (i != generator) term = nmod_mul(term, nmod_pow_ui(value, exponents[i], modulus), modulus);
    }
    const auto place = static_cast<slong>(exponents[generator]);
    nmod_poly_set_coeff_ui(image, place, nmod_add(nmod_poly_get_coeff_ui(image, place), term, modulus));
  });
  return !f.is_zero() && nmod_poly_degree(image) == f.degree(generator);
}

// A common factor that holds some symbol would divide the images in that symbol, with its degree.
Reduction by_images(const Goal& goal, const Exprs& /*certificate*/) {
  const Exprs& all = goal.statement.args();
  if (!std::ranges::all_of(all, is_rational_polynomial)) return std::nullopt;
  const Ring ring(all);
  std::vector<Poly> polynomials;
  for (const Expr& e : all) polynomials.push_back(ring.ratio(e).above);
  for (size_t generator = 0; generator < ring.generators().size(); ++generator) {
    NmodPoly common(kLargePrime);
    bool keeps_a_degree = false;
    for (const Poly& f : polynomials) {
      NmodPoly image(kLargePrime);
      keeps_a_degree |= specialize(image, f, generator);
      nmod_poly_gcd(common, common, image);
    }
    if (!keeps_a_degree || nmod_poly_degree(common) != 0) return std::nullopt;
  }
  return closed_if(!std::ranges::all_of(polynomials, &Poly::is_zero));
}

Reduction by_bezout(const Goal& goal, const Exprs& multipliers) {
  if (multipliers.size() != goal.statement.size()) return std::nullopt;
  Integer total;
  for (size_t i = 0; i < multipliers.size(); ++i) {
    if (!multipliers[i].is_integer() || !goal.statement[i].is_integer()) return std::nullopt;
    total += multipliers[i].integer() * goal.statement[i].integer();
  }
  return closed_if(total == 1);
}

// The degree of a factor is a sum of degrees of the factors modulo each prime. If only 0 and the whole degree are such
// sums for all of the primes, a proper factor is free of the variable, and so divides each coefficient.
Reduction by_degree_patterns(const Goal& goal, const Exprs& certificate) {
  if (!goal.statement.is_named("?irreducible") || certificate.empty()) return std::nullopt;
  const Expr& e = goal.statement[0];
  if (!is_rational_polynomial(e)) return std::nullopt;
  const Ring ring({e});
  const Poly f = ring.ratio(e).above;
  const std::optional<size_t> generator = ring.index_of(certificate[0]);
  if (!generator || f.degree(*generator) < 1) return std::nullopt;
  Integer possible = (Integer(1) << f.degree(*generator)) - 2;  // A bit for each proper degree.
  for (size_t i = 1; i < certificate.size() && possible != 0; ++i) {
    const std::optional<ulong> prime = small_prime(certificate[i]);
    if (!prime) return std::nullopt;
    NmodPoly image(*prime);
    if (!specialize(image, f, *generator)) continue;
    const NmodFactors factors(image);
    Integer sums = 1;
    for (slong k = 0; k < factors->num; ++k) {
      for (slong times = 0; times < factors->exp[k]; ++times) sums |= sums << nmod_poly_degree(factors->p + k);
    }
    possible &= sums;
  }
  if (possible != 0) return std::nullopt;
  return Goals{goal.with(share_no_factor(coefficients(e, certificate[0]).value_or(Exprs())))};
}

Reduction by_factoring(const Goal& goal, const Exprs& /*certificate*/) {
  if (!is_rational_polynomial(goal.statement[0])) return std::nullopt;
  const auto factors = factorization(goal.statement[0]).factors;
  return closed_if(factors.size() == 1 && factors[0].second == 1);
}

Reduction by_rabin_test(const Goal& goal, const Exprs& /*certificate*/) {
  const std::optional<Exprs> c = whole_coefficients(goal.statement[0]);
  const std::optional<ulong> prime = small_prime(goal.statement[1]);
  if (!c || !prime) return std::nullopt;
  const NmodPoly f(*c, *prime);
  return closed_if(nmod_poly_degree(f) > 0 && nmod_poly_is_irreducible_rabin(f) != 0);
}

Reduction by_reduced_coefficients(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& modulus = goal.statement[1];
  if (!modulus.is_integer() || modulus.value() < 2) return std::nullopt;
  const ModularRing ring(symbols_of(goal.statement[0]), modulus.integer());
  return closed_if(ring.reduced(goal.statement[0]).length() == 0);
}

}  // namespace

Expr is_irreducible(const Expr& polynomial) { return predicate("irreducible", {polynomial}); }
Expr share_no_factor(const Exprs& polynomials) { return predicate("no common factor", polynomials); }
Expr share_no_divisor(const Exprs& numbers) { return predicate("no common divisor", numbers); }
Expr is_irreducible_modulo(const Expr& polynomial, const Integer& prime) {
  return predicate("irreducible modulo", {polynomial, prime});
}
Expr vanishes_modulo(const Expr& polynomial, const Integer& modulus) {
  return predicate("vanishes modulo", {polynomial, modulus});
}

std::vector<Rule> polynomial_rules() {
  return {{"?no common factor", by_images},        {"?no common divisor", by_bezout},
          {"degree patterns", by_degree_patterns}, {"?irreducible", by_factoring, "FLINT's factoring"},
          {"?irreducible modulo", by_rabin_test},  {"?vanishes modulo", by_reduced_coefficients}};
}

}  // namespace reckon
