// A density is tested against the rise of the distribution function. A probability or a quantile, which came from that
// function, is tested by quadrature or summation of the density. Where that fails, the answer is unchecked.
#include "math/areas/distributions/probabilities.h"
#include "math/areas/integrals/definite.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/conditions.h"
#include "math/methods/rounding.h"

namespace reckon {
namespace {

constexpr size_t kParameterSamples = 4;                  // Enough to fall on both sides of the support's edge.
constexpr std::array kRiseBits = {768L, 3072L, 12288L};  // A far tail is a small difference of numbers near 1.
constexpr long kRiseDigits = 20;                         // The step is far smaller, and so is the error that it brings.
constexpr long kMassBits = 256;                          // A closer call is left to exact arithmetic.
constexpr long kMostAddedTerms = 100'000;                // They take about a second.
constexpr long kMostExactTerms = 2000;                   // Each has about as many digits.
constexpr long kSlopeMargin = 4;                         // For the change of the density within a decimal's ball.

// One case of the question and its answer, with numbers for the symbols.
using CaseTest = Check (*)(const Distribution& d, const Expr& x, const Expr& value, const Scope& scope);

Check for_cases(const OfDistribution& q, const Candidate& answer, CaseTest test) {
  if (!answer.has_value() || !is_scalar(answer.value)) return refuted();
  Exprs stated = answer.conditions;
  stated.insert(stated.end(), answer.tacit_conditions.begin(), answer.tacit_conditions.end());
  const Scope scope = q.scope.assuming(stated);
  const Expr all = list({q.written, q.x, answer.value});
  const Exprs symbols = mapped(symbols_of(all), [&stated](const Expr& s) {
    const bool is_whole = std::ranges::count(stated, equation(call("floor", {s}), s)) > 0;
    return is_whole ? Expr::symbol(s.name(), s.facts() | kInteger) : s;
  });
  const auto test_at = [&](const Substitution& sample) {
    const auto instance = unless_refused([&] { return std::optional(round_constants(substitute(all, sample))); });
    if (!instance) return unchecked("it has no value at the sample");
    const auto d = unless_refused([&] { return std::optional(Distribution((*instance)[0], q.scope)); });
    return d ? test(*d, (*instance)[1], (*instance)[2], q.scope) : unchecked("no sample parameters were in range");
  };
  Check check = unchecked("no sample values satisfy the assumptions");
  for (const Substitution& sample : sample_values(symbols, kParameterSamples, scope)) {
    Check own = test_at(sample);
    if (own.refuted()) return own;
    if (!check.passed()) check = std::move(own);
  }
  if (check.passed() && !symbols.empty()) check = tested(check.method + ", for sample values of the parameters");
  const Distribution general = q.distribution();
  for (const Expr& needed : general.requirements()) {
    if (std::ranges::count(stated, needed) == 0) check.conditions.push_back(needed);
  }
  return check;
}

Check test_rise(const Distribution& d, const Expr& x, const Expr& value, const Scope& scope) {
  if (is_infinite(x) || (d.is_discrete() && is_zero(x - round_constants(call("floor", {x})), scope) == Truth::no))
    return exactly_if(value == 0, "the point is outside the support");
  if (d.is_discrete() && value.has_decimals() && (x - kMostAddedTerms).known(kPositive))
    return unchecked("the distribution function is out of reach so far out");
  Check check;
  for (const long bits : kRiseBits) {
    const Precision working(bits);
    const Expr step = d.is_discrete() ? 1 : pow(2, -bits / 4);
    const Ball given = enclose(value);
    check = refuted();
    for (const Expr& end : d.is_discrete() ? Exprs{x} : Exprs{x, x + step}) {  // At an edge, only one side agrees.
      const auto rise =
          unless_refused([&] { return std::optional(enclose((d.cumulative(end) - d.cumulative(end - step)) / step)); });
      if (!rise || !rise->finite() || rise->accuracy() < bits_for(kRiseDigits)) {
        check = unchecked("the rise of the distribution function could not be evaluated");
      } else if (acb_is_zero(*rise - given) != 0 || is_close(*rise, given, kRiseDigits)) {
        return tested("agrees with the rise of the distribution function to 20 digits");
      }
    }
  }
  return check;
}

// The last whole number of the support that is not above x, if the sum up to it is short enough.
std::optional<long> last_term(const Distribution& d, const Expr& x) {
  const Expr end = call("min", {x, d.high()});
  const std::optional<long> last =
      is_infinite(end) ? std::nullopt : round_constants(call("floor", {end})).small_integer();
  return last <= kMostAddedTerms ? last : std::nullopt;
}

// The ends of the support are put in exactly, where a ball would meet 0^0.
Ball mass_between(const Distribution& d, long first, long last) {
  const Expr t = fresh_symbol();
  const Expr term = d.density_inside(t);
  const Exprs ends = {d.low(), d.high()};
  Ball total;
  for (long k = first; k <= last; ++k)
    total = total + (ends[0] == k || ends[1] == k ? enclose(d.density_inside(k)) : enclose(term, {{t, k}}));
  return total;
}

Ball mass_up_to(const Distribution& d, long last) { return mass_between(d, d.low().integer().get_si(), last); }

Check test_mass(const Distribution& d, const Expr& x, const Expr& value, const Scope& scope) {
  if (x == -infinity() || holds_exactly(relation(d.is_discrete() ? "<" : "<=", x, d.low()), {}, scope) == Truth::yes)
    return exactly_if(value == 0, "the point is below the support");
  if (x == infinity() ||
      (!is_infinite(d.high()) && holds_exactly(relation(">=", x, d.high()), {}, scope) == Truth::yes))
    return exactly_if(value == 1, "the point is above the support");
  const Expr t = fresh_symbol();
  if (!d.is_discrete()) return check_definite({d.density_inside(t), t, d.low(), x}, value, scope);
  const std::optional<long> last = last_term(d, x);
  if (!last) return unchecked("there are too many terms to add");
  if (value.has_decimals()) {
    const Precision working(kMassBits);
    const Ball gap = mass_up_to(d, *last) - enclose(value);
    if (gap.finite()) return tested_if(gap.may_be_zero(), "the probabilities add up to its digits");
  }
  const Truth same = agree([&] { return std::pair(mass_up_to(d, *last), enclose(value)); });
  if (same == Truth::unknown) return unchecked("the probabilities could not be added");
  return tested_if(same == Truth::yes, "the probabilities add up to it");
}

// `gap` encloses the mass up to `last`, less p. A tie is decided exactly.
Truth mass_reaches(const Distribution& d, long last, const Expr& p, const Ball& gap, const Scope& scope) {
  if (gap.finite() && (gap.positive() || gap.negative())) return truth_of(gap.positive());
  if (last > kMostExactTerms) return Truth::unknown;
  Exprs terms;
  for (long k = d.low().integer().get_si(); k <= last; ++k) terms.push_back(d.density_inside(k));
  return holds_exactly(relation(">=", add(terms), p), {}, scope);
}

Check test_discrete_quantile(const Distribution& d, const Expr& p, const Expr& value, const Scope& scope) {
  if (!value.is_integer() || (value - d.low()).known(kNegative) || (value - d.high()).known(kPositive))
    return refuted();
  const std::optional<long> last = last_term(d, value);
  if (!last) return unchecked("there are too many terms to add");
  const Precision working(kMassBits);
  const Ball gap = mass_up_to(d, *last - 1) - enclose(p);
  const Truth before = mass_reaches(d, *last - 1, p, gap, scope);
  const Truth there = mass_reaches(d, *last, p, gap + mass_between(d, *last, *last), scope);
  if (there == Truth::no || before == Truth::yes) return refuted();
  if (there == Truth::unknown || before == Truth::unknown) return unchecked("the probabilities could not be added");
  return tested("the probabilities first add up to it there");
}

// The smaller tail is integrated, since the larger may be 1 to all the digits of a quadrature.
Check test_tail(const Distribution& d, const Expr& p, const Expr& value, const Scope& scope) {
  if (p.known(kNegative) || (p - 1).known(kPositive)) return refuted();
  if (p == 0 || (p == 1 && !(d.is_discrete() && d.density(d.low()) == 1)))
    return value == (p == 0 ? d.low() : d.high()) ? unchecked("it is the end of the support, as the table has it")
                                                  : refuted();
  if (d.is_discrete()) return test_discrete_quantile(d, p, value, scope);
  const Precision working(std::max(kMassBits, 2 * bits_for(scope.digits)));
  const Ball place = enclose(value);
  if (!place.is_real() || !place.finite() || (value - d.low()).known(kNonpositive) ||
      (value - d.high()).known(kNonnegative))
    return refuted();
  const Expr x = value.has_decimals() ? Expr(place.to_rational()) : value;
  const bool is_upper = (2 * p - 1).known(kPositive);
  const Expr t = fresh_symbol();
  Expr mass = is_upper ? 1 - p : p;
  if (value.has_decimals()) {
    const Ball slack = enclose(kSlopeMargin * d.density_inside(x) * radius_of(place));
    mass = Expr::decimal(enclose(mass).to_rational(), slack.to_rational() + radius_of(enclose(mass)), scope.digits);
  }
  Check check = check_definite({d.density_inside(t), t, is_upper ? x : d.low(), is_upper ? d.high() : x}, mass, scope);
  if (check.passed()) check.method = "the integral of the density up to it is the probability";
  return check;
}

}  // namespace

Check test_density(const OfDistribution& q, const Candidate& answer) { return for_cases(q, answer, test_rise); }
Check test_probability(const OfDistribution& q, const Candidate& answer) { return for_cases(q, answer, test_mass); }
Check test_quantile(const OfDistribution& q, const Candidate& answer) { return for_cases(q, answer, test_tail); }

}  // namespace reckon
