// Each end is moved to t = inf, where the integrand becomes g(t).
//
// Comparison: if t*log(t)*g has a limit other than 0 the integral diverges, and if t*log(t)^2*g has a finite one it
// converges. Dirichlet: an amplitude built from exp, log and powers is monotonic far out, so times a sum of waves with
// mean 0 it has an integral just if it tends to 0.
#include "math/areas/integrals/divergence.h"

#include "math/areas/limits/limit.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/acceleration.h"
#include "math/oracles/giac.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr double kOffsetFromWholeNumbers = 0.37;  // At which sin(pi*x) and floor(x) would be special.

// An oscillation that speeds up, as in sin(x^2), can converge without dying down.
bool has_steady_waves(const Expr& f, const Expr& x) {
  return !any_part(f, [&x](const Expr& e) {
    const bool is_wave = e.is_among("sin cos") || (e.is_exp() && contains(e[1], imaginary_unit()));
    return is_wave && contains(derivative(e.args().back(), x), x);
  });
}

Divergence sampled_at(const Expr& f, const Approach& end) {
  if (end.point.has_decimals()) return Divergence::none;
  const bool is_far = is_infinite(end.point);
  // The integral next to the end behaves like the sum of these terms.
  const Tail tail = judge_tail([&](const Integer& index) {
    const Ball k = Ball(Rational(index)) + Ball(kOffsetFromWholeNumbers);
    if (is_far) return enclose(f, {{end.x, -end.side * k}});
    return enclose(f, {{end.x, enclose(end.point) + end.side / k}}) / (k * k);
  });
  if (tail == Tail::oscillates && is_far && has_steady_waves(f, end.x)) return Divergence::oscillating;
  if (tail != Tail::grows && tail != Tail::falls) return Divergence::none;
  // A few samples of one sign say nothing of a wave.
  const bool may_change_sign = (is_far && has_call(f, "sin cos")) || !has_steady_waves(f, end.x);
  if (may_change_sign && !f.known(kNonnegative)) return Divergence::none;
  return tail == Tail::grows ? Divergence::upward : Divergence::downward;
}

// Only Giac's expansion is asked, since one_sided_limit() may guess from samples.
std::optional<Expr> limit_far_out(const Expr& g, const Expr& t) {
  if (!contains(g, t)) return g;
  const auto limit = ask_giac(kBrief, "limit", {g, t, infinity()}, {t});
  const bool is_value = limit && is_scalar(*limit) && !limit->has_symbols() &&
                        !contains(*limit, Expr::constant("undefined")) &&
                        (is_infinite(*limit) || !limit->has_infinity());
  return is_value ? limit : std::nullopt;
}

std::optional<Divergence> by_dirichlet(const Expr& g, const Expr& t) {
  Exprs waves;
  Exprs amplitude;
  for (const Expr& factor : factors_of(g))
    (has_call(factor, "sin cos") && contains(factor, t) ? waves : amplitude).push_back(factor);
  for (const auto& [wave, coefficient] : collect_terms(products_to_sums(mul(waves)), {t})) {
    const auto line = wave.is_among("sin cos") ? slope_and_offset(wave[0], t) : std::nullopt;
    if (!line || !line->first.known(kReal | kNonzero) || !coefficient.known(kNonzero)) return std::nullopt;
  }
  const auto limit = limit_far_out(mul(amplitude), t);
  if (limit && *limit == 0) return Divergence::none;
  return limit && limit->known(kNonzero) ? std::optional(Divergence::oscillating) : std::nullopt;
}

std::optional<Divergence> by_comparison(const Expr& g, const Expr& t) {
  const auto limit = limit_far_out(t * log(t) * g, t);
  if (!limit) return std::nullopt;
  if (limit->known(kPositive)) return Divergence::upward;
  if (limit->known(kNegative)) return Divergence::downward;
  const auto bound = limit_far_out(t * pow(log(t), 2) * g, t);
  return bound && !bound->has_infinity() ? std::optional(Divergence::none) : std::nullopt;
}

std::optional<Divergence> derived_at(const Expr& f, const Approach& end) {
  const Divergence suspected = sampled_at(f, end);
  if (suspected == Divergence::none) return suspected;
  const Expr t = fresh_symbol(kPositive);
  const Expr g = is_infinite(end.point) ? substitute(f, end.x, -end.side * t)
                                        : substitute(f, end.x, end.point + end.side / t) / (t * t);
  return suspected == Divergence::oscillating ? by_dirichlet(g, t) : by_comparison(g, t);
}

// An infinity at one end does not make up for an oscillation at another.
Divergence combined(Divergence a, Divergence b) {
  const bool are_opposite = a != b && std::min(a, b) == Divergence::upward && std::max(a, b) == Divergence::downward;
  return are_opposite ? Divergence::both_ways : std::max(a, b);
}

std::optional<Divergence> over_ends(
    const Integral& integral, const Scope& scope,
    const std::function<std::optional<Divergence>(const Expr&, const Approach&)>& judge) {
  Divergence all = Divergence::none;
  if (integral.low == integral.high || is_proper(integral)) return all;
  for (const Integral& piece : smooth_pieces(is_reversed(integral, scope) ? reversed(integral) : integral, scope)) {
    for (const Approach& end : {Approach{piece.x, piece.low, 1}, Approach{piece.x, piece.high, -1}}) {
      const std::optional<Divergence> own = judge(piece.f, end);
      if (!own) return std::nullopt;
      all = combined(all, *own);
    }
  }
  return all;
}

}  // namespace

Divergence divergence_to(const Expr& value) {
  return value == infinity() ? Divergence::upward : value == -infinity() ? Divergence::downward : Divergence::none;
}

Divergence sampled_divergence(const Integral& integral, const Scope& scope) {
  return over_ends(integral, scope, sampled_at).value_or(Divergence::none);
}

std::optional<Divergence> derived_divergence(const Integral& integral, const Scope& scope) {
  return over_ends(integral, scope, derived_at);
}

}  // namespace reckon
