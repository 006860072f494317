// Congruences have a common solution just if each two agree modulo the gcd of their moduli, and it is then unique
// modulo the lcm. Square roots are found modulo each prime, lifted by Hensel's lemma, and joined in that way.
#include "math/areas/integers/congruences.h"

#include <algorithm>
#include <set>
#include "math/areas/integers/certificates.h"
#include "math/arith/factoring.h"
#include "math/arith/modular.h"
#include "math/term/algebra.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr size_t kMostSquareRoots = 100'000;  // More would not fit in a reply.

struct Congruence {
  Integer residue = 0;
  Integer modulus = 1;
};

bool are_compatible(const Congruence& a, const Congruence& b) {
  return (a.residue - b.residue) % gcd(a.modulus, b.modulus) == 0;
}

// Of two that agree. The first residue is below its modulus, and so is the result.
Congruence joined(const Congruence& a, const Congruence& b) {
  const Integer common = gcd(a.modulus, b.modulus);
  const Integer rest = b.modulus / common;
  const Integer turns = (b.residue - a.residue) / common * modular_inverse(a.modulus / common, rest).value();
  return {a.residue + a.modulus * least_residue(turns, rest), a.modulus * rest};
}

void limit_square_roots(size_t count) {
  if (count > kMostSquareRoots) fail(Fault::too_large, "There are over 100,000 square roots.");
}

// A root r lifts in one way, unless p divides 2*r. Then it lifts in every way or in none.
std::set<Integer> roots_modulo_power(const Integer& a, const Integer& p, long k) {
  std::set<Integer> roots;
  if (const auto root = p == 2 ? least_residue(a, 2) : square_root_modulo_prime(least_residue(a, p), p))
    roots = {*root, least_residue(-*root, p)};
  for (Integer modulus = p; k > 1; --k, modulus *= p) {
    check_effort();
    std::set<Integer> lifted;
    for (const Integer& r : roots) {
      const Integer miss = least_residue((a - r * r) / modulus, p);
      const std::optional<Integer> inverse = modular_inverse(2 * r, p);
      if (inverse) lifted.insert(r + modulus * least_residue(miss * *inverse, p));
      for (Integer t = 0; !inverse && miss == 0 && t < p; ++t) {
        lifted.insert(r + t * modulus);
        limit_square_roots(lifted.size());
      }
    }
    roots = std::move(lifted);
  }
  return roots;
}

}  // namespace

const Integer& as_modulus(const Integer& m) {
  if (m <= 0) fail(Fault::bad_input, "A modulus is a positive whole number, not {}.", quote(m));
  return m;
}

Candidate no_inverse(const Integer& a, const Integer& m) {
  return Candidate::no_value(fmt::format("{} has no inverse modulo {}: they share the factor {}.", quote(a), quote(m),
                                         quote(Integer(gcd(a, m)))));
}

Candidate by_inverting(const ResidueClass& q) {
  const std::optional<Integer> inverse = modular_inverse(q.a, as_modulus(q.m));
  return inverse ? Candidate(*inverse) : no_inverse(q.a, q.m);
}

Candidate by_lifting_roots(const ResidueClass& q) {
  std::vector<Congruence> roots(1);
  for (const auto& [p, k] : prime_powers(as_modulus(q.m))) {
    const std::set<Integer> own = roots_modulo_power(q.a, p, k);
    limit_square_roots(own.size() * roots.size());
    const Integer power = pow(p, k).integer();
    for (const Congruence& root : std::exchange(roots, {})) {
      for (const Integer& r : own) roots.push_back(joined(root, {r, power}));
    }
  }
  std::ranges::sort(roots, std::less(), &Congruence::residue);
  Exprs values;
  for (const Congruence& root : roots) values.emplace_back(root.residue);
  return list(values);
}

Candidate by_gmp_power(const ModularPower& q) {
  const Integer& m = as_modulus(q.m);
  const std::optional<Integer> base = q.k < 0 ? modular_inverse(q.a, m) : q.a;
  return base ? Candidate(modular_power(*base, ::abs(q.k), m)) : no_inverse(q.a, m);
}

Check test_by_squaring(const ModularPower& q, const Candidate& answer) {
  if (!answer.has_value()) return exactly_if(q.k < 0 && gcd(q.a, q.m) > 1, "a and m share a factor");
  const std::optional<Integer> r = whole_value(answer);
  if (!r || *r < 0 || *r >= q.m) return refuted();
  const Integer k = ::abs(q.k);
  const Integer base = q.a % q.m;
  Integer power = 1;
  for (size_t bit = bits_of(k); bit-- > 0;) {
    power = power * power % q.m;
    if (mpz_tstbit(k.get_mpz_t(), bit) != 0) power = power * base % q.m;
  }
  const Integer gap = q.k < 0 ? Integer(power * *r - 1) : Integer(power - *r);
  return exactly_if(gap % q.m == 0, "plain repeated squaring gives the same");
}

Candidate by_joining(const Congruences& q) {
  if (q.residues.size() != q.moduli.size() || !std::ranges::all_of(q.residues, &Expr::is_integer))
    fail(Fault::bad_input, "Give one whole residue for each modulus.");
  std::vector<Congruence> given;
  for (size_t i = 0; i < q.moduli.size(); ++i) {
    if (!q.moduli[i].is_integer())
      fail(Fault::bad_input, "A modulus is a positive whole number, not {}.", quote(q.moduli[i]));
    given.push_back({q.residues[i].integer(), as_modulus(q.moduli[i].integer())});
  }
  Congruence all;
  for (const Congruence& next : given) {
    if (are_compatible(all, next)) {
      all = joined(all, next);
      continue;
    }
    const auto other =
        std::ranges::find_if_not(given, [&next](const Congruence& c) { return are_compatible(c, next); });
    Candidate none = Candidate::no_value(fmt::format("The congruences contradict each other modulo {}.",
                                                     quote(Integer(gcd(other->modulus, next.modulus)))));
    none.witnesses = {other - given.begin(), &next - given.data()};
    return none;
  }
  Candidate answer(all.residue);
  answer.remarks.note(fmt::format("All solutions are this modulo {}.", quote(all.modulus)));
  return answer;
}

Candidate by_extended_euclid(const Bezout& q) {
  Integer g;
  Integer s;
  Integer t;
  mpz_gcdext(g.get_mpz_t(), s.get_mpz_t(), t.get_mpz_t(), q.a.get_mpz_t(), q.b.get_mpz_t());
  return list({g, s, t});
}

Candidate by_gmp_jacobi(const JacobiSymbol& q) {
  if (as_modulus(q.n) % 2 == 0) fail(Fault::bad_input, "n must be odd.");
  return Expr(mpz_jacobi(q.a.get_mpz_t(), q.n.get_mpz_t()));
}

Check test_by_reciprocity(const JacobiSymbol& q, const Candidate& answer) {
  Integer top = least_residue(q.a, q.n);
  Integer bottom = q.n;
  int sign = 1;
  while (top != 0) {
    check_effort();
    for (; top % 2 == 0; top /= 2) sign *= bottom % 8 == 3 || bottom % 8 == 5 ? -1 : 1;
    sign *= top % 4 == 3 && bottom % 4 == 3 ? -1 : 1;
    bottom = std::exchange(top, Integer(bottom % top));
  }
  return exactly_if(answer.has_value() && answer.value == (bottom == 1 ? sign : 0),
                    "quadratic reciprocity gives the same");
}

}  // namespace reckon
