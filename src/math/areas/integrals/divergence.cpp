// An integrand that is bounded around each inner point of a piece can fail only at the piece's ends, where its
// expansion decides. A part of the range that has no integral leaves the whole with none, and so does an infinite part
// if the integrand has one sign. So where the singular points are endless, those of the first periods can settle it.
#include "math/areas/integrals/divergence.h"

#include "math/areas/integrals/periods.h"
#include "math/areas/integrals/pieces.h"
#include "math/arith/attempt.h"
#include "math/arith/integration.h"
#include "math/asymptotics/convergence.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

struct Finding {
  Divergence seen = Divergence::none;
  bool is_whole = true;  // No part of the range was left open.
};

Divergence divergence_at(const AnalyticPiece& piece, bool is_start, CasePremises& premises) {
  const Expr& end = is_start ? piece.range.from : piece.range.to;
  if (piece.f == 0 || is_regular_at(piece, end, premises)) return Divergence::none;
  const int direction = piece.range.direction(premises);
  const Approach approach{piece.range.x, end, is_start ? direction : -direction};
  const Tail tail = premises.pick(integral_near(piece.f, approach, premises.scope())).tail;
  if (converges(tail)) return Divergence::none;
  if (tail == Tail::no_value) return Divergence::oscillating;
  return (tail == Tail::plus_infinity) == (direction > 0) ? Divergence::upward : Divergence::downward;
}

Finding at_ends_of(const std::function<std::vector<AnalyticPiece>()>& cut, CasePremises& premises) {
  const std::vector<AnalyticPiece> pieces = unless_refused(cut);
  Finding found{.is_whole = !pieces.empty()};
  for (const AnalyticPiece& piece : pieces) {
    for (const bool is_start : {true, false}) {
      const auto own = unless_refused([&] { return std::optional(divergence_at(piece, is_start, premises)); });
      found = {combined(found.seen, own.value_or(Divergence::none)), found.is_whole && own};
      if (found.seen >= Divergence::both_ways) return {found.seen};
    }
  }
  return found;
}

Finding over_range(const Expr& f, const OpenRange& range, CasePremises& premises) {
  const Finding found = at_ends_of([&] { return locally_bounded_pieces(f, range, premises); }, premises);
  if (found.is_whole || !has_call(f, kKinks | "re im conj")) return found;
  return at_ends_of([&] { return analytic_pieces(f, range, premises); }, premises);
}

// Two periods, so that each kind of singular point is seen from both sides.
std::optional<OpenRange> first_periods(const Expr& f, const OpenRange& range, CasePremises& premises) {
  const std::optional<Expr> period = common_period(f, range.x, premises);
  if (!period) return std::nullopt;
  const Expr span = 2 * range.direction(premises) * *period;
  if (is_infinite(range.from)) {
    const Expr end = is_infinite(range.to) ? 0 : range.to;
    return OpenRange{range.x, end - span, end};
  }
  if (range.is_finite()) premises.need_positive((range.to - range.from) / span - 1);
  return OpenRange{range.x, range.from, range.from + span};
}

// The series of K about 0 changes its form at each whole order, but its first term does not. The ratio of K to what
// stands for it here is bounded and monotonic near each end, so by Abel's test the integral converges if this one does.
Expr with_elementary_envelopes(const Integral& integral, CasePremises& premises) {
  return mul(mapped(factors_of(integral.f), [&](const Expr& factor) {
    const auto [base, power] = base_and_exponent(factor);
    if (!base.is_call("besselk") || !base[0].has_symbols() || contains(base[0], integral.x) || !power.is_integer() ||
        !premises.is_real(base[0]))
      return factor;
    const auto [scale, varying] = split_free_factor(base[1], integral.x);
    if (base_and_exponent(varying).first != integral.x || !integral.range().signed_variable().known(kNonnegative) ||
        premises.sign(scale) <= 0)
      return factor;
    const Expr order = premises.sign(base[0]) * base[0];
    return order == 0 ? factor : pow(formula("exp(-u)*(1 + u)^(v - 1/2)/u^v", {base[1], order}), power);
  }));
}

// 2*u/(1 + u^2) takes each value that a sine does.
bool has_one_sign(const Integral& integral, const Scope& scope) {
  Substitution waves;
  for (const Expr& e :
       parts_where(integral.f, [](const Expr& p) { return p.is_among("sin cos") && p[0].known(kReal); })) {
    const Expr u = fresh_symbol();
    waves[e] = 2 * u / (1 + u * u);
  }
  const Facts facts = facts_inside(integral.f, integral.range(), scope) |
                      facts_inside(substitute(integral.f, waves), integral.range(), scope);
  return (facts & kNonnegative) == kNonnegative || (facts & kNonpositive) == kNonpositive;
}

}  // namespace

Divergence combined(Divergence a, Divergence b) {
  const bool are_opposite = a != b && std::min(a, b) == Divergence::upward && std::max(a, b) == Divergence::downward;
  return are_opposite ? Divergence::both_ways : std::max(a, b);
}

Expr outcome_of(Divergence divergence) {
  if (divergence < Divergence::both_ways) return divergence == Divergence::upward ? infinity() : -infinity();
  return Expr::text(divergence == Divergence::oscillating
                        ? "The integral has no value: it keeps oscillating, or grows off the real line."
                        : "The integral has no value: one part grows to inf and another to -inf. For a principal "
                          "value, take limit(...) of the two parts together.");
}

Divergence divergence_of(const Integral& integral, CasePremises& premises) {
  const OpenRange range = integral.range();
  if (range.from == range.to || (range.is_finite() && is_entire_in(integral.f, range.x)) || is_proper(integral))
    return Divergence::none;
  Finding found = over_range(integral.f, range, premises);
  if (found.is_whole) return found.seen;
  if (const auto part = first_periods(integral.f, range, premises))
    found.seen = combined(found.seen, over_range(integral.f, *part, premises).seen);
  if (found.seen >= Divergence::both_ways) return found.seen;
  if (found.seen == Divergence::none || !has_one_sign(integral, premises.scope())) decline_case();
  return found.seen;
}

void need_convergence(const Integral& integral, CasePremises& premises) {
  const Integral alike{with_elementary_envelopes(integral, premises), integral.x, integral.low, integral.high};
  if (divergence_of(alike, premises) != Divergence::none) decline_case();
}

std::optional<Evaluated> outcome_if_divergent(const Integral& integral, CasePremises& premises) {
  const Divergence found = divergence_of(integral, premises);
  return found == Divergence::none ? std::nullopt : std::optional(outcome_of(found));
}

std::optional<Divergence> derived_divergence(const Integral& integral, const Scope& scope) {
  if (!integral.parameters().empty()) return std::nullopt;
  return within(kThorough, [&] {
    CasePremises premises(scope);
    return std::optional(divergence_of(along_real_line(integral), premises));
  });
}

}  // namespace reckon
