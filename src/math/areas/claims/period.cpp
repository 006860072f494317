// Modulo m, a polynomial in n repeats after m times its denominators, and a power of a fixed base repeats after
// Euler's phi of that, once the factors that the base shares with it have run their course.
#include <algorithm>
#include <numeric>
#include "math/areas/claims/steps.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

constexpr long kLongestPeriod = 50'000;  // Its instances take about the effort that a proof is given.

long units_modulo(long modulus) {
  long count = 0;
  for (long k = 1; k <= modulus; ++k) count += std::gcd(k, modulus) == 1 ? 1 : 0;
  return count;
}

}  // namespace

std::optional<Proof> from_one_period(const Goal& goal, const Tactic& deeper) {
  const Exprs symbols = symbols_of(goal.statement);
  if (symbols.empty() || !has_call(goal.statement, "mod")) return std::nullopt;
  const Expr& n = symbols[0];
  const auto is_residue = [&n](const Expr& e) { return e.is_call("mod") && contains(e[0], n) && e[1].is_integer(); };
  const long least = n.known(kPositive) ? 1 : 0;
  long lead_in = 0;
  Integer period = 1;
  for (const Expr& residue : parts_where(list({goal.statement, list(goal.hypotheses)}), is_residue)) {
    for (const Expr& term : terms_of(expand(residue[0]))) {
      const Integer modulus = residue[1].integer() * split_coefficient(term).first.get_den();
      if (modulus <= 0 || modulus > kLongestPeriod) return std::nullopt;
      for (const Expr& factor : factors_of(term)) {
        const auto [base, exponent] = base_and_exponent(factor);
        if (base == n) period = lcm(period, modulus);
        if (!base.is_integer() || !contains(exponent, n)) continue;
        period = lcm(period, Integer(base == -1 ? 2 : units_modulo(modulus.get_si())));
        lead_in = std::max(lead_in, static_cast<long>(bits_of(modulus)));
      }
    }
  }
  if (period > kLongestPeriod) return std::nullopt;
  // Where it holds only from some n on, the values before that are left out.
  for (long first = least; first <= least + lead_in; ++first) {
    if (auto proof = by_rule("residues", {n, first, least + lead_in, period}, goal, deeper)) return proof;
    if (!plainly(goal.with(relation(">", n, first)))) break;
  }
  return std::nullopt;
}

}  // namespace reckon
