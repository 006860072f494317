// The chances of the binomial and the hypergeometric law, from binomial coefficients. The statement is trusted.
#include <ranges>
#include "math/areas/inference/exact_tests.h"
#include "math/arith/decimal.h"
#include "math/kernel/decimals.h"
#include "math/term/effort.h"

namespace reckon::inference {
namespace {

Integer ways_to_choose(long n, long k) {
  Integer ways;
  mpz_bin_uiui(ways.get_mpz_t(), n, k);
  return ways;
}

Integer raised(const Integer& base, long exponent) {
  Integer power;
  mpz_pow_ui(power.get_mpz_t(), base.get_mpz_t(), exponent);
  return power;
}

Integer outcomes_with(const Draws& d, long j) {
  if (!d.chance) return ways_to_choose(d.successes, j) * ways_to_choose(d.failures, d.draws - j);
  const Rational& p = d.chance->value();
  return ways_to_choose(d.draws, j) * raised(p.get_num(), j) * raised(p.get_den() - p.get_num(), d.draws - j);
}

Integer all_outcomes(const Draws& d) {
  return d.chance ? raised(d.chance->value().get_den(), d.draws) : ways_to_choose(d.successes + d.failures, d.draws);
}

Ball log_of_ways(long n, long k) {
  constexpr long kLargestWrittenOut = 3000;  // Up to it, the whole number is quicker than three gamma functions.
  if (n <= kLargestWrittenOut) return Ball::of(acb_log, Ball(Rational(ways_to_choose(n, k))));
  const auto log_factorial = [](long m) { return Ball::of(acb_lgamma, Ball(m + 1)); };
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

class Chances {
 public:
  explicit Chances(const Draws& d)
      : d_(d),
        for_(d.chance ? Ball::of(acb_log, enclose(*d.chance)) : 0),
        against_(d.chance ? Ball::of(acb_log, enclose(1 - *d.chance)) : 0),
        of_all_(d.chance ? 0 : log_of_ways(d.successes + d.failures, d.draws)) {}

  Ball p_value() const {
    if (d_.alternative != "two-sided") return tail(d_.seen, d_.alternative == "less" ? -1 : 1);
    const long mode = d_.mode();
    if (d_.seen == mode) return 1;
    const long away = d_.seen < mode ? 1 : -1;
    const Ball seen = of(d_.seen);
    const auto distances = std::views::iota(0L, (away > 0 ? d_.draws - mode : mode) + 1);
    const auto first =
        std::ranges::partition_point(distances, [&](long k) { return (of(mode + away * k) - seen).positive(); });
    return tail(d_.seen, -away) + tail(mode + away * (first - distances.begin()), away);
  }

 private:
  Ball of(long j) const {
    return Ball::of(acb_exp, d_.chance
                                 ? log_of_ways(d_.draws, j) + Ball(j) * for_ + Ball(d_.draws - j) * against_
                                 : log_of_ways(d_.successes, j) + log_of_ways(d_.failures, d_.draws - j) - of_all_);
  }

  // Past the mode the chances fall, so those that are left out are less than the last.
  Ball tail(long from, long direction) const {
    if ((from - d_.mode()) * direction < 0) return 1 - tail(from - direction, -direction);
    Ball total;
    for (long j = from; j >= 0 && j <= d_.draws; j += direction) {
      check_effort();
      const Ball chance = of(j);
      total = total + chance;
      if (chance.log_size() + std::log2(d_.draws) < total.log_radius()) return total.widened(Ball(d_.draws) * chance);
    }
    return total;
  }

  const Draws& d_;
  Ball for_;  // These three are logarithms.
  Ball against_;
  Ball of_all_;
};

}  // namespace

std::optional<Statement> is_sum_of_chances(const Draws& d, const Candidate& answer) {
  if (!d.is_few() || !answer.has_value() || !is_plain_result(answer.value)) return std::nullopt;
  const Integer seen = outcomes_with(d, d.seen);
  Integer taken = 0;
  for (long j = 0; j <= d.draws; ++j) {
    const Integer own = outcomes_with(d, j);
    if (d.alternative == "two-sided" ? own <= seen : d.alternative == "less" ? j <= d.seen : j >= d.seen) taken += own;
  }
  return Statement{rounds_to(Expr(taken) / all_outcomes(d), answer.value),
                   "it is the exact sum of the chances of those counts"};
}

Check test_sum_of_chances(const Draws& d, const Candidate& answer) {
  constexpr long kLogarithmBits = 128;  // A logarithm of a factorial has up to 57 bits before its point.
  if (d.is_few() || !answer.has_value() || !answer.value.is(Kind::decimal)) return refuted();
  const Precision working(bits_for(answer.value.digits()) + kLogarithmBits);
  return tested_if(has_digits(Chances(d).p_value(), answer.value), "the chances, each from factorials, add up to it");
}

}  // namespace reckon::inference
