// Divergence is derived from limits of the term, and no value of it is sampled here.
//
// The sum of 1/(k*log(k)*log(log(k))) is infinite, and so is that of any term that is at last a positive multiple of
// this or more. A wave, such as (-1)^k or sin(k), times a factor that is at last monotonic and does not go to 0, has
// partial sums that keep swinging (by Abel's summation). A factor with no wave or step in it is taken to be monotonic.
#include "math/areas/sums/convergence.h"

#include "math/areas/limits/limit.h"
#include "math/areas/sums/endless.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/kernel/normal_form.h"
#include "math/kernel/theorem.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

// A series converges where each of its parts does.
Exprs conditions_of_each_part(const Range& sum) {
  Exprs all;
  for (const Expr& part : sum.term.args()) {
    for (const Expr& condition : ratio_test_conditions({part, sum.k, sum.low, sum.high})) {
      if (std::ranges::count(all, condition) == 0) all.push_back(condition);
    }
  }
  return all;
}

// Its amplitude, if the factor is a wave in k.
std::optional<Expr> amplitude_of(const Expr& factor, const Expr& k) {
  const bool alternates = factor.is(Kind::pow) && factor[0].known(kNegative) && !contains(factor[0], k);
  const auto line = alternates || factor.is_among("sin cos") ? slope_and_offset(factor.args().back(), k) : std::nullopt;
  if (!line) return std::nullopt;
  const Expr half_turn = alternates ? pi() * line->first / 2 : line->first / 2;
  const bool swings = alternates ? sin(half_turn).known(kNonzero) : sin(2 * half_turn).known(kNonzero);
  if (!swings || !half_turn.known(kReal)) return std::nullopt;
  return alternates ? pow(-factor[0], factor[1]) : Expr(1);
}

// The sign of the limit of the term times `scale`, or 0 if that is 0 or unknown.
int sign_far_out(const Expr& term, const Expr& k, const Expr& x, const Expr& scale) {
  const auto may_alternate = [&k](const Expr& e) {
    return e.is(Kind::pow) && contains(e[1], k) && !contains(e[0], k) && !e[0].known(kPositive);
  };
  if (any_part(term, may_alternate)) return 0;
  const auto limit = unless_refused([&] {
    return derived_limit(in_shared_gammas(substitute(term, k, x)) * scale, {x, infinity(), -1});
  });
  return !limit ? 0 : limit->known(kPositive) ? 1 : limit->known(kNegative) ? -1 : 0;
}

}  // namespace

Tail derived_divergence(const Range& sum) {
  const Expr x = fresh_symbol(kPositive);
  for (const Expr& factor : factors_of(sum.term)) {
    const std::optional<Expr> amplitude = amplitude_of(factor, sum.k);
    if (!amplitude) continue;
    const Expr size = sum.term / factor * *amplitude;
    const bool is_steady = !any_part(
        size, [&sum](const Expr& e) { return e.is_among(kCircular | Heads("floor ceil mod")) && contains(e, sum.k); });
    return is_steady && sign_far_out(size, sum.k, x, 1) != 0 ? Tail::oscillates : Tail::unclear;
  }
  // The first scale settles a ratio of polynomials, and needs no library.
  int sign = sign_far_out(sum.term, sum.k, x, x);
  if (sign == 0 && !is_rational_function(sum.term, sum.k))
    sign = sign_far_out(sum.term, sum.k, x, x * log(x) * log(log(x)));
  return sign == 0 ? Tail::unclear : sign > 0 ? Tail::grows : Tail::falls;
}

Tail of_both_halves(Tail up, Tail down) {
  if (up == Tail::oscillates || down == Tail::oscillates) return Tail::oscillates;
  if (up == Tail::unclear || down == Tail::unclear) return Tail::unclear;
  if (up == Tail::converges || down == Tail::converges) return up == Tail::converges ? down : up;
  return up == down ? up : Tail::oscillates;
}

Exprs ratio_test_conditions(const Range& sum) {
  return unless_refused([&sum]() -> Exprs {
    if (sum.parameters().empty()) return {};
    if (const auto zeta = sum_as_zeta(sum); zeta && zeta->has_symbols()) {
      const Expr condition = relation(">", -base_and_exponent(split_free_factor(sum.term, sum.k).second).second, 1);
      return decide(condition) ? Exprs() : Exprs{condition};
    }
    const Expr ratio = term_ratio(sum);
    const auto [above, below] = numerator_and_denominator(ratio);
    const auto p = coefficients(above, sum.k);
    const auto q = coefficients(below, sum.k);
    if ((!p || !q) && sum.term.is(Kind::add)) return conditions_of_each_part(sum);
    if (!p || !q || p->empty() || p->size() != q->size()) return {};
    const Expr condition = relation("<", abs(cancel(p->back() / q->back())), 1);
    return condition.has_symbols() && !decide(condition) ? Exprs{condition} : Exprs{};
  });
}

bool fails_ratio_test(const Range& sum, const Scope& scope) {
  return std::ranges::any_of(ratio_test_conditions(sum), [&scope](const Expr& c) {
    return c.is_call("<") && within(kGlance, [&] { return prove(relation(">=", c[0], c[1]), scope.assumptions); });
  });
}

}  // namespace reckon
