// The method of Lagrange, Matthews and Mollin. A solution with gcd(x, y) = f is f times one for m = n/f^2, in which x/y
// is a square root z of d modulo m. The continued fraction of (z + sqrt(d))/|m| then comes to a denominator of 1 or -1.
#include "math/arith/pell_classes.h"

#include "math/arith/factoring.h"
#include "math/term/effort.h"
#include "math/term/flint_values.h"

namespace reckon {
namespace {

// The first x and y with x^2 - d*y^2 = m among the convergents. The sign alternates, so two periods are searched.
std::optional<WholePair> convergent_with_norm(const Integer& d, const Integer& z, const Integer& m) {
  const Integer root = sqrt(d);
  Integer p = z;
  Integer q = ::abs(m);
  WholePair before{-p, 1};
  WholePair last{q, 0};
  std::optional<WholePair> first_reduced;
  for (int periods = 0, sign = -1; periods < 2; sign = -sign) {
    spend_steps(1);
    Integer term = p + root + (q < 0 ? 1 : 0);
    mpz_fdiv_q(term.get_mpz_t(), term.get_mpz_t(), q.get_mpz_t());
    before.first += term * last.first;
    before.second += term * last.second;
    std::swap(before, last);
    p = term * q - p;
    q = (d - p * p) / q;
    if (sign * q == sgn(m)) return WholePair{::abs(last.first), ::abs(last.second)};
    if (first_reduced == WholePair(p, q)) ++periods;
    if (!first_reduced && p > 0 && p <= root && q > root - p && q <= root + p) first_reduced = {p, q};
  }
  return std::nullopt;
}

std::vector<ulong> square_roots_in_word(ulong a, ulong modulus) {
  if (modulus == 1) return {0};
  n_factor_t factors;
  n_factor_init(&factors);
  n_factor(&factors, modulus, 1);
  ulong* roots = nullptr;
  const slong count = n_sqrtmodn(&roots, a, &factors);
  const std::unique_ptr<ulong, void (*)(void*)> owner(roots, flint_free);
  return {roots, roots + count};
}

}  // namespace

PellClasses pell_classes_by_fractions(const Integer& d, long n) {
  PellClasses classes{convergent_with_norm(d, 0, 1).value(), {}};
  for (const Integer& f : divisors_of(std::abs(n))) {
    if (n % (f * f) != 0) continue;
    const Integer m = n / (f * f);
    const ulong size = m.get_ui();  // Without its sign.
    for (const ulong z : square_roots_in_word(mpz_fdiv_ui(d.get_mpz_t(), size), size)) {
      if (z > size / 2) continue;  // It gives the conjugate of what size - z does.
      if (const auto found = convergent_with_norm(d, z, m))
        classes.seeds.emplace_back(f * found->first, f * found->second);
    }
  }
  return classes;
}

}  // namespace reckon
