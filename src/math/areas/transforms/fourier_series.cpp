// The coefficients are integrals against the harmonics. Powers times exponentials, piece by piece, and impulses have
// them in closed form. For any other function each goes to integrate.
//
// The check rests on orthogonality: the function and its series have the same integral against any sum of those
// harmonics.
#include "math/areas/transforms/fourier_series.h"

#include "math/areas/integrals/exponential_terms.h"
#include "math/areas/integrals/impulses.h"
#include "math/areas/integrals/instances.h"
#include "math/areas/integrals/pieces.h"
#include "math/areas/transforms/fourier.h"
#include "math/areas/transforms/pairing.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/language/evaluator.h"
#include "math/methods/simplify.h"
#include "math/term/functions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kMostHarmonics = 500;  // The quadrature of the check follows each wave of the last one.

long count_of_harmonics(const FourierSeries& q) { return in_range(q.harmonics, 0, kMostHarmonics); }

Expr fundamental_of(const Integral& period) { return 2 * pi() / expand(period.high - period.low); }

Integral period_of(const FourierSeries& q) {
  refuse_unknown_functions(list({q.expr, q.lower, q.upper}));
  const Expr ends = list({q.lower, q.upper});
  if (ends.has_infinity() || contains(ends, q.var) || !q.var.known(kReal) ||
      sign_of(q.upper - q.lower, q.scope).value_or(1) <= 0)
    fail(Fault::bad_input,
         "lower and upper are the ends of one period: real, finite and rising. For the whole line, use "
         "fourier_transform.");
  const Expr x = Expr::symbol(q.var.name());
  return {without_single_points(substitute(q.expr, x, x), x), x, q.lower, q.upper};
}

Expr harmonic_sum(const Integral& period, long count,
                  const std::function<std::pair<Expr, Expr>(const Expr&)>& integrals) {
  const Expr length = expand(period.high - period.low);
  Exprs terms;
  for (long k = 0; k <= count; ++k) {
    const Expr rate = k * fundamental_of(period);
    const auto [of_cosine, of_sine] = integrals(rate);
    const Expr scale = (k == 0 ? 1 : 2) / length;
    terms.insert(terms.end(),
                 {tidy(scale * of_cosine) * cos(rate * period.x), tidy(scale * of_sine) * sin(rate * period.x)});
  }
  return add(terms);
}

class ClosedCoefficients {
 public:
  ClosedCoefficients(const Integral& period, CasePremises& premises)
      : premises_(premises), is_real_(!contains(period.f, imaginary_unit())) {
    const auto& [f, x, low, high] = period;
    for (const Expr& symbol : symbols_of(f)) is_real_ = is_real_ && symbol.known(kReal);
    for (const AnalyticPiece& piece : analytic_pieces(Signal(f, x).regular, period.range(), premises)) {
      for (const ExponentialTerm& term : exponential_terms(piece.f, x)) {
        if (!term.is_plain()) decline_case();
        is_real_ = is_real_ && premises.is_real(piece.f);
        pieces_.emplace_back(term, piece.range);
      }
    }
    Exprs conditions;
    for (const Impulse& each : impulses_of(period, premises.scope(), conditions)) {
      const int place = premises.sign(each.place - low) * premises.sign(high - each.place);
      if (place == 0) decline_case();
      if (place > 0) impulses_.push_back(each);
      is_real_ = is_real_ && each.weight.known(kReal);
    }
    for (const Expr& condition : conditions) premises.need_nonzero(condition[0] - condition[1]);
  }

  std::pair<Expr, Expr> operator()(const Expr& rate) const {
    const Expr forward = against_wave(imaginary_unit() * rate);
    if (const auto parts = is_real_ ? real_and_imaginary(forward) : std::nullopt) return {parts->first, -parts->second};
    const Expr backward = against_wave(-imaginary_unit() * rate);
    return {(forward + backward) / 2, imaginary_unit() * (forward - backward) / 2};
  }

 private:
  Expr against_wave(const Expr& damping) const {
    Exprs terms;
    for (const auto& [term, range] : pieces_) {
      if (const Expr net = expand(damping - term.rate); net != 0)
        premises_.need_nonzero(
            contains(net, imaginary_unit()) && call("re", {net}) == 0 ? expand(net / imaginary_unit()) : net);
      terms.push_back(term.antiderivative_at(range.to, damping) - term.antiderivative_at(range.from, damping));
    }
    for (const auto& [weight, place, order] : impulses_)
      terms.push_back(weight * pow(damping, order) * exp(-damping * place));
    return add(terms);
  }

  CasePremises& premises_;
  bool is_real_;
  std::vector<std::pair<ExponentialTerm, OpenRange>> pieces_;
  std::vector<Impulse> impulses_;
};

std::optional<Candidate> with_period_noted(std::optional<Candidate> answer, const FourierSeries& q) {
  if (!answer) return answer;
  answer->value = substitute(answer->value, q.var, q.var);
  answer->remarks.note(fmt::format("These are the harmonics up to number {} of the function repeated with period {}.",
                                   count_of_harmonics(q), quote(expand(q.upper - q.lower))));
  return answer;
}

// The probe is the sum of z^k for k from -count to count, where z is the fundamental wave times a number just off the
// unit circle. So no two harmonics have the same weight.
Check check_harmonics(const Integral& period, const Expr& series, long count) {
  const Expr& x = period.x;
  const Expr ratio = 1 + rational(1, count + 2) * (1 + imaginary_unit() / 3);
  const Expr angle = imaginary_unit() * fundamental_of(period) * x;
  const Precision working(2 * kBitsOfPairing);
  const auto weight = [base = enclose(ratio)](long k) { return Ball::of(acb_pow_si, base, k); };
  Ball expected;
  for (const auto& [wave, size] : collect_terms(series.has_decimals() ? series : expand(series), {x})) {
    const auto k = wave == 1                  ? 0
                   : wave.is_among("sin cos") ? cancel(imaginary_unit() * wave[0] / angle).small_integer()
                                              : std::nullopt;
    if (!k || std::abs(*k) > count) return refuted();
    const Ball both =
        wave.is_call("sin") ? Ball::imaginary_unit() * (weight(*k) - weight(-*k)) : weight(*k) + weight(-*k);
    expected = expected + enclose(size * (period.high - period.low) / 2) * both;
  }
  const auto z_to = [&](long k) { return exp(k * (angle + log(ratio))); };
  const Expr probe = (z_to(count + 1) - z_to(-count)) / (z_to(1) - 1);
  const char* method = "quadrature against a sum of its harmonics gives the same 12 digits";
  const Ball found = paired_with(period, probe);
  // A series that is 0 is compared with the size of the function.
  const Ball scale = series == 0 ? paired_with(period, exp(x / (period.high - period.low))) : Ball();
  return compare_routes(found + scale.middle(), expected + scale.middle(), method);
}

}  // namespace

std::optional<Candidate> series_by_antiderivatives(const FourierSeries& q) {
  const Integral period = period_of(q);
  const long count = count_of_harmonics(q);
  const auto derive = [&](const Integral& own, CasePremises& premises) -> std::optional<Evaluated> {
    premises.need_positive(own.high - own.low);
    return harmonic_sum(own, count, ClosedCoefficients(own, premises));
  };
  const CaseWork work{.derive = on_integral(period.x, derive), .variables = {period.x}};
  return with_period_noted(attempt_in_all_cases(kExhaustive, list({period.f, period.low, period.high}), work,
                                                scope_without(q.scope, {q.var})),
                           q);
}

std::optional<Candidate> series_by_integrals(const FourierSeries& q) {
  const Integral period = period_of(q);
  if (has_impulse(period.f))
    fail(Fault::unable,
         "An impulse must lie strictly inside the period, beside pieces of powers, exponentials and waves.");
  const auto against = [&](const Expr& wave) {
    if (wave == 0) return wave;
    const Exprs args = {as_evaluated(period.f * wave), q.var, as_evaluated(period.low), as_evaluated(period.high)};
    Judgement own = q.judge(Expr::raw(Kind::call, args, "integrate"));
    if (own.value.has_infinity()) fail(Fault::unable, "The integral for a coefficient may diverge.");
    q.rest_on(own.grounds);
    return canonical(own.value);
  };
  Candidate answer(harmonic_sum(period, count_of_harmonics(q), [&](const Expr& rate) {
    return std::pair(against(cos(rate * period.x)), against(sin(rate * period.x)));
  }));
  if (const Expr rises = relation("<", q.lower, q.upper); !is_plainly_implied(rises, q.scope))
    answer.conditions.push_back(rises);
  return with_period_noted(answer, q);
}

Check test_fourier_series(const FourierSeries& q, const Candidate& answer) {
  if (!answer.has_value() || !is_scalar(answer.value)) return refuted();
  const Integral period = period_of(q);
  const Scope scope = scope_without(q.scope, {q.var}).assuming(answer.conditions);
  return test_instances(
      list({period.f, period.low, period.high}), answer.value, {period.x}, scope,
      [&](const Expr& own, const Expr& series) {
        const std::optional<Check> check = within(kExhaustive, [&] {
          return std::optional(check_harmonics({own[0], period.x, own[1], own[2]}, series, count_of_harmonics(q)));
        });
        return check.value_or(unchecked("quadrature did not settle"));
      });
}

}  // namespace reckon
