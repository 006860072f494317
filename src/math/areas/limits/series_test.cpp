// The second route for a series: the order of its remainder, found exactly or from its size at two small distances.
#include "math/areas/limits/questions.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/ring.h"
#include "math/evidence/sampling.h"

namespace reckon {
namespace {

// Sizes here are base-2 logarithms.
Check check_remainder(const Expr& scaled, const Expr& t, long order, const Substitution& sample, long near_bits) {
  constexpr long kSpareBits = 128;
  constexpr long kSparePowers = 4;     // Of the distance, for terms that cancel.
  constexpr long kMostPrecision = 20;  // As a multiple of the least.
  constexpr double kSureBits = 8;
  constexpr double kGrowthOfLogarithms = 9;  // Up to the eighth power. A wrong coefficient makes it a power of t.
  const auto size_at = [&](long bits) -> std::optional<double> {
    const long least = bits * (std::abs(order) + kSparePowers);
    for (long working = least + kSpareBits;; working *= 3) {
      const Precision raised(working);
      const Ball value = enclose(scaled, with(to_point(sample), t, Ball::power_of_two(-bits)));
      const double size = std::max(value.log_size(), 0.0);
      if (value.finite() && value.log_radius() < size - kSureBits) return size;
      if (working > kMostPrecision * least) return std::nullopt;
    }
  };
  const std::optional<double> near = size_at(near_bits);
  const std::optional<double> nearer = near ? size_at(2 * near_bits) : std::nullopt;
  if (!near || !nearer)
    return unchecked("it is derived by expansion, and the function could not be evaluated next to the point");
  return tested_if(*nearer < *near + kGrowthOfLogarithms, "the remainder shrinks as its order says, next to the point");
}

// `scaled` is the remainder at a distance t, over that power of t.
Check check_scaled(const Expr& scaled, const Expr& t, long order, size_t samples, const Scope& scope) {
  // The second is for a function whose series takes hold only very close in, as that of 1/(x + 10^-100).
  constexpr std::array<long, 2> kNearBits = {100, 2000};
  Check check = unchecked("it is derived by expansion, and no values of the parameters were found to test it");
  for (const Substitution& sample : sample_values(symbols_except(scaled, t), samples, scope)) {
    Check own = check_remainder(scaled, t, order, sample, kNearBits[0]);
    if (own.refuted()) own = check_remainder(scaled, t, order, sample, kNearBits[1]);
    if (own.refuted()) return own;
    if (!check.passed()) check = own;
  }
  return check;
}

Check check_side(const SeriesQuestion& q, const Expr& remainder, int side, const Scope& scope) {
  constexpr size_t kSamples = 2;
  const Expr t = fresh_symbol(kPositive);
  const Expr scaled =
      substitute(remainder, q.x, is_infinite(q.point) ? -side / t : q.point + side * t) / pow(t, q.checked_order());
  return check_scaled(scaled, t, q.checked_order(), kSamples, scope);
}

// The remainder of a ratio of polynomials is one too, and its order at the point can be read off.
std::optional<Check> check_by_multiplying_back(const SeriesQuestion& q, const Exprs& terms) {
  const Expr sum = add(terms);
  if (!q.point.is_number() || !is_rational_in_symbols(q.f) || !is_rational_in_symbols(sum)) return std::nullopt;
  const Expr t = fresh_symbol(0);
  const Expr moved = substitute(list({q.f, sum}), q.x, q.point + t);
  const Ring ring({moved[0], moved[1], t});
  if (ring.generators().size() > 1) return std::nullopt;
  const Ratio f = ring.ratio(moved[0]);
  const Ratio series = ring.ratio(moved[1]);
  const auto order = [](const Poly& p) { return fmpq_mpoly_get_term_var_exp_si(p, p.length() - 1, 0, p.ctx()); };
  const Poly rest = f.above * series.below - series.above * f.below;
  return tested_if(rest.is_zero() || order(rest) - order(f.below) - order(series.below) >= q.checked_order(),
                   "times the denominator, it is the numerator up to its order");
}

}  // namespace

Check test_series(const SeriesQuestion& q, const Candidate& answer) {
  const std::optional<Candidate> derived = series_by_expansion(q);
  if (!answer.has_value() || !derived || answer.value != derived->value || answer.conditions != derived->conditions)
    return refuted();
  const bool has_factor = answer.value.is(Kind::mul) && answer.value.is_raw();
  Exprs terms = terms_of(has_factor ? answer.value[1] : answer.value);
  if (std::erase(terms, q.order_term()) != 1) return refuted();
  const auto multiply_back = [&] { return check_by_multiplying_back(q, mapped(terms, canonical)); };
  if (const auto exact = has_factor ? std::nullopt : within(kGlance, multiply_back)) return *exact;
  const Expr remainder = (has_factor ? q.f / answer.value[0] : q.f) - add(mapped(terms, canonical));
  Exprs on_parameters = answer.conditions;
  const bool is_one_sided = std::erase(on_parameters, q.is_past_point()) > 0 || is_infinite(q.point);
  const Scope scope = q.scope.assuming(on_parameters);
  Check check = check_side(q, remainder, q.approach().side, scope);
  if (!is_one_sided) check = weaker(check, check_side(q, remainder, -q.approach().side, scope));
  return check;
}

// The samples choose the direction of approach, as they do the parameters.
Check test_multivariate_series(const MultivariateSeries& q, const Candidate& answer) {
  constexpr size_t kDirections = 4;  // One for each pattern of signs that the samples have.
  const Candidate derived = by_composing_series(q);
  if (!answer.has_value() || answer.value != derived.value || answer.conditions != derived.conditions) return refuted();
  Exprs terms = terms_of(answer.value);
  terms.pop_back();
  const Expr t = fresh_symbol(kPositive);
  Substitution ray = q.centre();
  for (auto& [x, place] : ray) place = place + t * fresh_symbol(x.facts());
  const Expr scaled = substitute(q.f - add(mapped(terms, canonical)), ray) / pow(t, q.checked_order());
  return check_scaled(scaled, t, q.checked_order(), kDirections, q.scope.assuming(answer.conditions));
}

}  // namespace reckon
