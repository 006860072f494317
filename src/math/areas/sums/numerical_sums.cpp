// A sum whose terms fall fast is added up. Any other is extrapolated from past the last place at which its terms
// change form, or taken as an integral by the formula of Euler and Maclaurin, which needs a smooth term.
#include "math/areas/sums/numerical_sums.h"

#include "math/areas/solving/equation.h"
#include "math/areas/sums/term_changes.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/quadrature.h"
#include "math/term/derivative.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kShortestHead = 20;         // The first terms seldom have their final form.
constexpr long kLongestHead = 200'000;     // The terms of a head are added one by one.
constexpr long kHeadOfIntegral = 1000;     // Each correction to the integral then gains about six digits.
constexpr long kHighestCorrection = 10;    // The derivatives grow long.
constexpr size_t kHeaviestSlope = 3000;    // Likewise.
constexpr long kMostIntegralDigits = 40;   // The corrections give no more.
constexpr long kAmpleDigits = 25;          // An extrapolation this good needs no other method.
constexpr long kLeastBits = 50;            // About what a double holds.
constexpr long kLossInExtrapolation = 8;   // The factor by which it needs more digits than it gives.
constexpr long kSpareWorkingDigits = 100;  // For terms that cancel.
constexpr long kSpareBits = 10;            // For the many terms that are left out.
constexpr double kLeastFall = 0.05;        // In bits, as the index doubles, for terms that have begun to shrink.
constexpr double kFastFall = 30;           // The same, for terms whose tail is no larger than its first.
constexpr double kLogOfNothing = -1e200;   // A log-size below this is that of an exact 0.
constexpr double kLeastLogOfTail = -1e6;   // Keeps the exponent of the error within a long.

Terms terms_of_sum(const Range& sum) {
  return [sum](const Integer& index) { return enclose(sum.term, {{sum.k, enclose(sum.low + index)}}); };
}

std::optional<Estimate> euler_maclaurin(const Range& sum, const Terms& term, long head, long digits) {
  const Expr start = sum.low + head;
  const Expr x = fresh_symbol(kPositive);
  Expr slope = substitute(sum.term, sum.k, x);
  const auto integral = has_call(slope, "sin cos floor ceil mod")
                            ? std::nullopt
                            : integrate_numerically(slope, x, start, infinity(), std::min(digits, kMostIntegralDigits));
  if (!integral) return std::nullopt;
  Ball total = integral->likely_range() + term(head) / 2;
  for (long k = 0; k < head; ++k) total = total + term(k);
  Ball correction;
  for (long order = 2; order <= kHighestCorrection && slope.weight() < kHeaviestSlope; order += 2) {
    slope = expand(derivative(slope, x, order == 2 ? 1 : 2));
    correction = enclose(Expr(bernoulli_number(order)) / call("factorial", {order}) * slope, {{x, enclose(start)}});
    total = total - correction;
  }
  return total.finite() ? std::optional(Estimate::guessed(total.widened(correction))) : std::nullopt;
}

// How far past the lower bound the last pole, kink or edge of the term lies.
double last_critical_offset(const Range& sum, const Scope& scope) {
  const Expr x = fresh_symbol();
  double last = 0;
  for (const Expr& part : critical_parts(substitute(sum.term, sum.k, x), x)) {
    for (const Expr& zero : is_polynomial(part, x) ? real_zeros(part, x, sum.low, infinity(), scope).values : Exprs())
      last = std::max(last, to_double(zero - sum.low));
  }
  return last;
}

}  // namespace

Tail sampled_tail(const Range& sum) {
  // k^i turns ever more slowly, so its terms do not cancel as those of a wave do.
  const bool spirals = any_part(
      sum.term, [&sum](const Expr& e) { return e.is(Kind::pow) && contains(e[0], sum.k) && !e[1].known(kReal); });
  if (!spirals) return judge_tail(terms_of_sum(sum));
  const Range sizes{Expr::raw(Kind::call, {sum.term}, "abs"), sum.k, sum.low, sum.high};
  return judge_tail(terms_of_sum(sizes)) == Tail::converges ? Tail::converges : Tail::unclear;
}

std::optional<Estimate> sum_numerically(const Range& sum, long digits, const Scope& scope) {
  const TermChanges changes = term_changes(sum);
  const double last = std::max(changes.last, last_critical_offset(sum, scope));
  if (2 * last > kLongestHead) return std::nullopt;
  long head = kShortestHead + 2 * static_cast<long>(last);
  const Precision working(bits_for(kLossInExtrapolation * digits + kSpareWorkingDigits));
  const Terms term = terms_of_sum(sum);
  const auto size_near = [&term](long k) {
    return std::max({term(k).log_size(), term(k + 1).log_size(), term(k + 2).log_size()});
  };
  while (size_near(2 * head) > size_near(head) - kLeastFall && size_near(head) > kLogOfNothing) {
    head *= 2;
    if (head > kLongestHead) return std::nullopt;
  }
  const double negligible =
      std::max(size_near(0), size_near(head / 2)) - static_cast<double>(bits_for(digits) + kSpareBits);
  for (const long count : {2 * head + digits, 4 * head + 4 * digits}) {
    if (size_near(count) > negligible || size_near(2 * count) > size_near(count) - kFastFall) continue;
    Ball total;
    for (long k = 0; k < 2 * count; ++k) total = total + term(k);
    const Ball tail = Ball::power_of_two(static_cast<long>(std::max(size_near(count), kLeastLogOfTail)));
    return total.finite() ? std::optional(Estimate::guessed(total.widened(tail))) : std::nullopt;
  }
  if (changes.slow_steps) return std::nullopt;
  const std::optional<Estimate> value = extrapolated_sum(term, head, digits);
  const long accuracy = value ? value->likely_range().accuracy() : 0;
  if (accuracy > bits_for(std::min(digits, kAmpleDigits))) return value;
  const auto other =
      unless_refused([&] { return euler_maclaurin(sum, term, std::max(head, kHeadOfIntegral), digits); });
  return other ? other : accuracy > kLeastBits ? value : std::nullopt;
}

}  // namespace reckon
