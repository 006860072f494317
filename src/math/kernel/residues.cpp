// A condition on a whole number n that sees it only through remainders holds if it does for one period.
#include <algorithm>
#include "math/arith/polynomial.h"
#include "math/kernel/subgoals.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

struct Cycle {
  Expr n;
  Expr start;
  Expr length;
  bool needs_start = false;  // Without powers, it repeats below its start as well.

  // If the power is the same at the start and one period on, then so are its multiples by the base.
  bool factor_repeats(const Expr& factor, const Integer& modulus) {
    if (!contains(factor, n)) return factor.known(kInteger);
    const auto [base, exponent] = base_and_exponent(factor);
    if (base == n) return exponent.is_integer() && exponent.value() > 0 && length.integer() % modulus == 0;
    const auto line = slope_and_offset(exponent, n);
    if (!base.is_integer() || !line || !line->first.is_integer() || !line->second.is_integer()) return false;
    if (base == -1) return length.integer() % 2 == 0;
    const Expr first = substitute(exponent, n, start);
    if (line->first.value() < 0 || !first.is_integer() || first.value() < 0) return false;
    needs_start = true;
    const auto remainder = [&modulus, &whole = base.integer()](const Expr& k) {
      Integer value;
      mpz_powm(value.get_mpz_t(), whole.get_mpz_t(), k.integer().get_mpz_t(), modulus.get_mpz_t());
      return value;
    };
    return remainder(first) == remainder(first + line->first * length);
  }

  bool repeats(const Expr& e) {
    if (!contains(e, n)) return true;
    if (!e.is_call("mod")) return e != n && std::ranges::all_of(e.args(), [this](const Expr& u) { return repeats(u); });
    if (e.size() != 2 || !e[1].is_integer() || e[1].value() <= 0) return false;
    return std::ranges::all_of(terms_of(expand(e[0])), [&](const Expr& term) {
      const auto [coefficient, rest] = split_coefficient(term);
      const Integer modulus = e[1].integer() * coefficient.get_den();
      return std::ranges::all_of(factors_of(rest), [&](const Expr& factor) { return factor_repeats(factor, modulus); });
    });
  }

  Expr at(const Expr& condition, long k) const {
    return rewrite_up(substitute(condition, n, k), [](const Expr& e) {
      const bool is_ready = e.is_call("mod") && e.size() == 2 && e[0].is_integer() && e[1].is_integer();
      return is_ready && e[1].value() > 0 ? e[0] - e[1] * floor_of(e[0].value() / e[1].value()) : e;
    });
  }
};

}  // namespace

// The certificate is n, its least value, the value from which the remainders repeat, and their period.
Reduction by_residues(const Goal& goal, const Exprs& certificate) {
  require_shape(certificate.size() == 4 && certificate[0].is(Kind::symbol) && certificate[0].known(kInteger));
  const std::optional<long> least = certificate[1].small_integer();
  const std::optional<long> start = certificate[2].small_integer();
  const long length = certificate[3].small_integer().value_or(0);
  if (!least || !start || *least > *start || length <= 0) return std::nullopt;
  Subgoals left(goal);
  left.need_value(certificate[0]);
  Cycle cycle{certificate[0], *start, length};
  require_shape(is_plain_term(goal.statement) && cycle.repeats(goal.statement));
  Exprs periodic = goal.hypotheses;
  std::erase_if(periodic, [&cycle](const Expr& known) { return !is_plain_term(known) || !cycle.repeats(known); });
  if (cycle.needs_start) left.need(relation(">", cycle.n, *least - 1));
  for (long k = *least; k < *start + length; ++k) {
    const Exprs known = mapped(periodic, [&](const Expr& condition) { return cycle.at(condition, k); });
    if (decide(call("and", known)) == false) continue;
    if (const Expr instance = cycle.at(goal.statement, k); decide(instance) != true)
      left.goals.push_back({instance, known});
  }
  return left.goals;
}

}  // namespace reckon
