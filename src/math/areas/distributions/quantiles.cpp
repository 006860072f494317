// A quantile with no closed form is bracketed: the distribution function rises, and its side of the probability is
// decided at each end by an enclosure that does not hold 0, or by an exact tie. GSL and Newton's method propose the
// bracket, and bisection finds one where they fail.
#include "math/areas/distributions/probabilities.h"
#include "math/arith/decimal.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kMostQuantileDigits = 300;  // By bisection each digit takes three more evaluations.
constexpr long kGuardDigits = 6;           // So that the ends of the bracket nearly always round alike.
constexpr int kMostBisections = 5000;      // Enough for a quantile as small as 10^-1000.
constexpr int kMostNewtonSteps = 8;        // Each doubles the digits.
constexpr long kMostSignBits = 30'000;     // A closer call is left to exact arithmetic.

class QuantileSearch {
 public:
  QuantileSearch(const Distribution& d, const Expr& p, const Scope& scope)
      : d_(d),
        p_(p),
        scope_(scope),
        is_upper_((2 * p - 1).known(kPositive)),
        tail_(is_upper_ ? 1 - p : p),
        bits_(bits_for(scope.digits + kGuardDigits) * 3 / 2),
        tolerance_(pow(10, -scope.digits - kGuardDigits).value()) {}

  Expr result() const {
    if (scope_.digits > kMostQuantileDigits) fail(Fault::too_large, "A quantile has at most 300 digits.");
    std::optional<Bracket> bracket = proposed();
    if (!bracket || reaches(bracket->low) || !reaches(bracket->high)) {
      // No bracket has a small relative width around 0.
      if (is_infinite(d_.low()) && excess(0).may_be_zero() &&
          is_zero(exact_cumulative(d_, 0) - p_, scope_) == Truth::yes)
        return 0;
      bracket = by_bisection();
    }
    const Precision working(bits_);
    return d_.is_discrete() ? Expr(bracket->high)
                            : to_decimal(Ball::between(Ball(bracket->low), Ball(bracket->high)), scope_.digits);
  }

 private:
  struct Bracket {
    Rational low;
    Rational high;
  };

  bool is_before_support(const Rational& x) const {
    return decide(relation(d_.is_discrete() ? "<" : "<=", x, d_.low())) == true;
  }
  bool is_past_support(const Rational& x) const { return decide(relation(">=", x, d_.high())) == true; }

  // The distribution function less the probability, or a ball that holds 0.
  Ball excess(const Rational& x) const {
    const Expr tail = d_.raw_tail(x, is_upper_);
    Ball value;
    for (long bits = bits_; bits < kMostSignBits && value.may_be_zero(); bits *= 3) {
      const Precision working(bits);
      value = enclose(tail) - enclose(tail_);
      if (!value.finite()) value = 0;
    }
    const Precision working(bits_);
    return is_upper_ ? -value : value;
  }

  bool reaches(const Rational& x) const {
    if (is_past_support(x)) return true;
    if (is_before_support(x)) return false;
    if (const Ball value = excess(x); !value.may_be_zero()) return value.positive();
    const Expr exact = exact_cumulative(d_, x) - p_;
    if (exact.is_number()) return exact.value() >= 0;
    if (is_zero(exact, scope_) == Truth::yes) return true;
    fail(Fault::unable, "The distribution function could not be told from the probability.");
  }

  std::optional<Bracket> proposed() const {
    const std::optional<GslDistribution> rough = d_.in_doubles();
    const double tail = to_double(tail_);
    if (!rough || !std::isnormal(tail)) return std::nullopt;
    const double guess = rough->quantile(tail, is_upper_);
    if (d_.is_discrete()) return Bracket{Rational(std::ceil(guess) - 1), Rational(std::ceil(guess))};
    const Precision working(bits_);
    Rational x(guess);
    for (int round = 0; round < kMostNewtonSteps && !is_before_support(x) && !is_past_support(x); ++round) {
      const Expr tail_there = d_.raw_tail(x, is_upper_);
      const Ball gap = accurately([&] { return enclose(tail_there); }, bits_ * 3 / 4) - enclose(tail_);
      const Ball step = gap / enclose(d_.raw_density(x));
      if (!step.finite()) break;
      x = (is_upper_ ? Ball(x) + step : Ball(x) - step).to_rational();
      // What is left is about the square of the step.
      const Rational margin = ::abs(x) * tolerance_ / 2;
      if (2 * (step / Ball(x)).log_size() < -static_cast<double>(bits_for(scope_.digits + kGuardDigits)))
        return Bracket{x - margin, x + margin};
    }
    return std::nullopt;
  }

  Bracket by_bisection() const {
    // A continuous search keeps off round numbers, since a tie there could not be decided.
    Rational high = d_.is_discrete() ? Rational(1) : Rational(1009, 1024);
    Rational low = d_.is_discrete() ? Rational(-1) : Rational(-1013, 1024);
    while (reaches(low)) low *= 2;
    while (!reaches(high)) high *= 2;
    for (int round = 0; high - low > (d_.is_discrete() ? Rational(1) : Rational(::abs(high) * tolerance_)); ++round) {
      if (round == kMostBisections)
        fail(Fault::unable, "The quantile is 0, or too near to 0 or too large to be found.");
      const Rational middle = d_.is_discrete() ? Rational(floor_of((low + high) / 2)) : Rational((low + high) / 2);
      (reaches(middle) ? high : low) = middle;
    }
    return {low, high};
  }

  const Distribution& d_;
  const Expr& p_;
  const Scope& scope_;
  bool is_upper_;
  Expr tail_;  // The smaller one.
  long bits_;
  Rational tolerance_;  // Relative.
};

Expr quantile_of(const Distribution& d, const Expr& p, const Scope& scope) {
  const Expr& written = d.written();
  const auto of_standard = [&](std::string_view name, const Exprs& parameters) {
    return quantile_of({call(name, parameters), scope}, p, scope);
  };
  if (p == 0) return d.low();
  if (p == 1) return d.is_discrete() && d.density(d.low()) == 1 ? d.low() : d.high();
  if (const auto closed = d.closed_quantile(p)) return tidy(*closed);
  const bool is_median = p == rational(1, 2);
  if (is_median && is_infinite(d.low())) return d.at(d.family().mean);  // It is symmetric.
  // With an odd n this is a tie, whose exact sum may be long.
  if (is_median && written.is_named("binomial_distribution") && written[1] == p && written[0].is_integer())
    return floor_of(written[0].value() / 2);
  if (written.is_named("lognormal") && (is_median || written.has_symbols()))
    return exp(of_standard("normal", written.args()));
  if (written.is_named("normal") && written.has_symbols())
    return written[0] + written[1] * of_standard("normal", {0, 1});
  if (written.is_named("gamma_distribution") && written[1].has_symbols())
    return written[1] * of_standard(written.name(), {written[0], 1});
  if (written.has_symbols() || p.has_symbols())
    fail(Fault::unable, "This quantile has no closed form. Give numbers with 'vars'.");
  return QuantileSearch(d, p, scope).result();
}

}  // namespace

void require_probability(const Expr& p) {
  if (p.known(kNegative) || (p - 1).known(kPositive))
    fail(Fault::bad_input, "A probability is from 0 to 1, not {}. For the 90th percentile, write 0.9.", quote(p));
}

Candidate find_quantile(const Distribution& d, const Expr& x, const Scope& scope) {
  std::ranges::for_each(points_in(x), require_probability);
  Candidate answer = at_each_point(d, x, [&](const Expr& p) { return quantile_of(d, p, scope); });
  for (const Expr& p : points_in(x)) {
    for (const Expr& condition : {relation(">=", p, 0), relation("<=", p, 1)}) {
      if (p.has_symbols() && decide(condition) != true) answer.tacit_conditions.push_back(condition);
    }
  }
  return answer;
}

// Where the formula of the distribution function rises, one point has the probability. Only Weibull's formula does not
// rise on the whole line.
std::optional<Statement> inverts_distribution_function(const Distribution& d, const Expr& x, const Candidate& answer) {
  if (!answer.has_value() || !is_scalar(x) || !is_scalar(answer.value) || answer.value.has_infinity() ||
      d.family().quantile.empty())
    return std::nullopt;
  Exprs parts = d.requirements();
  parts.insert(parts.end(),
               {relation(">=", x, 0), relation("<=", x, 1), equation(d.cumulative_inside(answer.value), x)});
  if (d.written().is_named("weibull")) parts.push_back(relation(">=", answer.value, 0));
  return Statement{call("and", parts), "the distribution function there is the probability"};
}

}  // namespace reckon
