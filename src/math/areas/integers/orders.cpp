// The order of a unit divides totient(m). The units form a cyclic group modulo 1, 2, 4, p^k and 2*p^k for odd primes p,
// and so do those that are 1 modulo 4, modulo 2^k. In a cyclic group, a is a power of b just if a^order(b) is 1.
#include "math/areas/integers/orders.h"

#include <algorithm>
#include "math/arith/factoring.h"
#include "math/arith/modular.h"
#include "math/term/algebra.h"
#include "math/term/effort.h"
#include "math/term/print.h"

namespace reckon {
namespace {

Integer order_of_unit(const Integer& a, const Integer& m) {
  Integer order = euler_totient(m);
  for (const auto& power : prime_powers(order)) {
    while (order % power.first == 0 && modular_power(a, order / power.first, m) == 1) order /= power.first;
  }
  return order;
}

// A cyclic group has no third square root of 1.
std::optional<Integer> third_root_of_one(const Integer& m) {
  if (m % 4 == 0) return m > 4 ? std::optional<Integer>(m / 2 + 1) : std::nullopt;
  const PrimePowers odd = prime_powers(m % 2 == 0 ? Integer(m / 2) : m);
  if (odd.size() < 2) return std::nullopt;
  const Integer part = pow(odd[0].first, odd[0].second).integer();
  const Integer rest = m / part;
  return least_residue(2 * rest * modular_inverse(rest, part).value() - 1,
                       m);  // 1 modulo the part, -1 modulo the rest.
}

// The exponents that are still possible: first, first + step, and so on. The step is the base's order modulo `met`.
struct OpenExponents {
  Integer met;
  Integer step;
  Integer first;

  Candidate least() const {
    Candidate answer(first);
    answer.witnesses = {met, step, first};
    return answer;
  }

  Candidate none(const DiscreteLog& q, const Integer& divisor, const Integer& e) const {
    Candidate answer =
        Candidate::no_value(fmt::format("No power of {} is {} modulo {}.", quote(q.base), quote(q.a), quote(q.m)));
    answer.witnesses = {met, step, first, divisor, e};
    return answer;
  }
};

// The prime powers, with 4 before a higher power of 2, so that what is left to solve at each is in a cyclic group.
std::vector<Integer> cyclic_stages(const Integer& m) {
  std::vector<Integer> stages;
  if (m % 8 == 0) stages.emplace_back(4);
  for (const auto& [p, k] : prime_powers(m)) stages.push_back(pow(p, k).integer());
  return stages;
}

}  // namespace

Candidate by_dividing_totient(const ResidueClass& q) {
  return gcd(q.a, as_modulus(q.m)) == 1 ? Candidate(order_of_unit(q.a, q.m)) : no_inverse(q.a, q.m);
}

Candidate by_trying_each_unit(const PrimitiveRoot& q) {
  if (const std::optional<Integer> root = third_root_of_one(as_modulus(q.m))) {
    Candidate none = Candidate::no_value("Only 1, 2, 4, p^k and 2*p^k, for odd primes p, have primitive roots.");
    none.witnesses = {*root};
    return none;
  }
  const Integer units = euler_totient(q.m);
  const PrimePowers powers = prime_powers(units);
  Exprs witnesses = {units};
  for (Integer g = 0;; ++g) {
    if (gcd(g, q.m) != 1) {
      witnesses.emplace_back(units);
      continue;
    }
    const auto early = std::ranges::find_if(
        powers, [&](const auto& power) { return modular_power(g, units / power.first, q.m) == 1; });
    if (early == powers.end()) {
      Candidate answer(g);
      answer.witnesses = std::move(witnesses);
      return answer;
    }
    witnesses.emplace_back(Integer(units / early->first));
  }
}

Candidate by_narrowing_exponents(const DiscreteLog& q) {
  const Integer a = least_residue(q.a, as_modulus(q.m));
  const Integer base = least_residue(q.base, q.m);
  // From some exponent below log2(m), the powers are 0 modulo the part of m that shares primes with the base.
  Integer power = 1 % q.m;
  for (size_t k = 0; k <= bits_of(q.m); ++k, power = power * base % q.m) {
    check_effort();
    if (power == a) return OpenExponents{1, 1, k}.least();
  }
  OpenExponents open{1, 1, 0};
  Integer shared = 1;
  for (; gcd(shared * base, q.m) != shared; ++open.first) shared = gcd(shared * base, q.m);
  if (a % shared != 0) return open.none(q, shared, 1);
  // Most questions with no answer end here, before any logarithm is sought.
  const Integer coprime = q.m / shared;
  const Integer order = order_of_unit(base, coprime);
  if (modular_power(a, order, coprime) != 1 % coprime) return open.none(q, coprime, order);
  for (const Integer& stage : cyclic_stages(coprime)) {
    const Integer stride = modular_power(base, open.step, stage);
    const Integer target = a * modular_inverse(modular_power(base, open.first, stage), stage).value() % stage;
    const Integer period = order_of_unit(stride, stage);
    if (modular_power(target, period, stage) != 1) return open.none(q, stage, period);
    const std::optional<Integer> strides = period == 1 ? Integer(0) : discrete_logarithm(target, stride, stage);
    if (!strides) fail(Fault::unable, "PARI found no logarithm.");
    open = {lcm(open.met, stage), open.step * period, open.first + open.step * (*strides % period)};
  }
  return open.least();
}

}  // namespace reckon
