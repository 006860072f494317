// Each answer is first compared with GSL's, which is quick but can only confirm. Failing that, a density is tested
// against the rise of the distribution function, and a probability or a quantile, which came from that function, by
// quadrature or summation of the density.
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

constexpr size_t kParameterSamples = 6;                  // Enough to fall on both sides of the support's edge.
constexpr std::array kRiseBits = {768L, 3072L, 12288L};  // A far tail is a small difference of numbers near 1.
constexpr long kRiseDigits = 20;                         // The step is far smaller, and so is the error that it brings.
constexpr long kMassBits = 256;                          // A closer call is left to exact arithmetic.
constexpr long kMostAddedTerms = 100'000;                // They take about a second.
constexpr long kMostTermsOfTie = 2000;                   // Each has about as many digits.
constexpr double kLargestGslError = 1e-8;                // Beyond it, the slower routes are worth their time.
constexpr double kLeastGslValue = 1e-290;                // Near underflow, doubles lose their digits.
constexpr long kSlopeMargin = 4;                         // For the change of the density within a decimal's ball.

// One case of the question and its answer, with numbers for the symbols.
using CaseTest = Check (*)(const Distribution& d, const Expr& x, const Expr& value, const Scope& scope);

Check for_cases(const Distribution& general, const Expr& x, const Expr& value, const Candidate& answer,
                const Scope& outer, CaseTest test) {
  if (!is_scalar(value)) return refuted();
  const Expr all = list({general.written(), x, value});
  if (!all.has_symbols()) return test(general, x, canonical(value), outer);
  const auto [scope, symbols] = sampled_parameters(all, answer, outer);
  const auto test_at = [&](const Substitution& sample) {
    const auto instance = unless_refused([&] { return std::optional(round_constants(substitute(all, sample))); });
    if (!instance) return unchecked("it has no value at the sample");
    const auto d = unless_refused([&] { return std::optional(Distribution((*instance)[0], outer)); });
    return d ? test(*d, (*instance)[1], (*instance)[2], outer) : unchecked("no sample parameters were in range");
  };
  Check check = unchecked("no sample values satisfy the assumptions");
  for (const Substitution& sample : sample_values(symbols, kParameterSamples, scope)) {
    Check own = test_at(sample);
    if (own.refuted()) return own;
    // A point outside the support passes exactly, and says nothing of the formula.
    if (!check.passed() || (check.is_exact && own.passed())) check = std::move(own);
  }
  return check.passed() ? tested(check.method + ", for sample values of the parameters") : check;
}

Check for_points(const Distribution& d, const Expr& x, const Candidate& answer, const Scope& scope, CaseTest test) {
  if (!answer.has_value() || x.is_list() != answer.value.is_list()) return refuted();
  const Exprs points = points_in(x);
  const Exprs values = x.is_list() ? answer.value.args() : Exprs{answer.value};
  if (values.size() != points.size()) return refuted();
  Check weakest = exactly("there are no points");
  for (size_t i = 0; i < points.size() && !weakest.refuted(); ++i)
    weakest = weaker(for_cases(d, points[i], values[i], answer, scope, test), weakest);
  return needing(weakest, d.requirements(), answer);
}

Check agrees_with_gsl(double error) {
  return tested(fmt::format("agrees with GSL's own routine to {} digits", static_cast<int>(-std::log10(error))));
}

std::optional<Check> compared_with_gsl(const GslDistribution& rough, double theirs, const Expr& ours) {
  const double error = rough.likely_error(theirs);
  const bool agrees =
      theirs > kLeastGslValue && error < kLargestGslError && std::abs(to_double(ours) - theirs) <= error * theirs;
  return agrees ? std::optional(agrees_with_gsl(error)) : std::nullopt;
}

// The smaller tail is compared, since the larger may be 1 to all the digits of a double.
std::optional<Check> probability_by_gsl(const Distribution& d, const Expr& x, const Expr& value) {
  const std::optional<GslDistribution> rough = d.in_doubles();
  if (!rough) return std::nullopt;
  const double place = to_double(d.is_discrete() ? round_constants(call("floor", {x})) : x);
  const double lower = rough->below(place);
  return lower > 0.5 ? compared_with_gsl(*rough, rough->above(place), 1 - value)
                     : compared_with_gsl(*rough, lower, value);
}

// GSL's tails must lie on either side of the probability, a little before the value and a little after it.
std::optional<Check> quantile_by_gsl(const Distribution& d, const Expr& p, const Expr& value) {
  const std::optional<GslDistribution> rough = d.in_doubles();
  const bool is_upper = (2 * p - 1).known(kPositive);
  const double tail = to_double(is_upper ? 1 - p : p);
  if (!rough || !(tail > kLeastGslValue) || (d.is_discrete() && !value.is_integer())) return std::nullopt;
  const double x = to_double(value);
  const double error = rough->likely_error(tail);
  if (!std::isfinite(x) || error > kLargestGslError) return std::nullopt;
  const auto excess = [&](double at) { return is_upper ? tail - rough->above(at) : rough->below(at) - tail; };
  if (d.is_discrete()) {
    const bool is_first = excess(x - 1) < -error * tail && excess(x) > error * tail;
    return is_first ? std::optional(tested("GSL's distribution function first reaches it there")) : std::nullopt;
  }
  const bool is_between = excess(x - error * std::abs(x)) < 0 && excess(x + error * std::abs(x)) > 0;
  return is_between ? std::optional(agrees_with_gsl(error)) : std::nullopt;
}

Check test_rise(const Distribution& d, const Expr& x, const Expr& value, const Scope& scope) {
  if (is_infinite(x) || (d.is_discrete() && is_zero(x - round_constants(call("floor", {x})), scope) == Truth::no))
    return exactly_if(value == 0, "the point is outside the support");
  if (const std::optional<GslDistribution> rough = d.in_doubles()) {
    if (const auto check = compared_with_gsl(*rough, rough->density(to_double(x)), value)) return *check;
  }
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

// The last whole number of the support that is not above x, unless it is huge.
std::optional<long> last_term(const Distribution& d, const Expr& x) {
  const Expr end = call("min", {x, d.high()});
  return is_infinite(end) ? std::nullopt : round_constants(call("floor", {end})).small_integer();
}

// A ball cannot take 0^0, which the ends of the support may need.
Ball mass_at(const Distribution& d, long k) {
  const Ball mass = enclose(d.raw_density(k));
  return mass.finite() ? mass : enclose(d.density_inside(k));
}

// Downwards. Each distribution has one peak, so once the terms fall, the last bounds all that are left.
Ball mass_up_to(const Distribution& d, long last) {
  const long first = d.low().integer().get_si();
  Ball total;
  Ball previous;
  for (long k = last; k >= first; --k) {
    if (last - k == kMostAddedTerms) return Ball::unknown();
    const Ball term = mass_at(d, k);
    total = total + term;
    const Ball rest = term * Ball(k - first);
    if ((previous - term).positive() && rest.log_size() < total.log_size() - static_cast<double>(precision()))
      return total.widened(rest);
    previous = term;
  }
  return total;
}

Check test_mass(const Distribution& d, const Expr& x, const Expr& value, const Scope& scope) {
  if (x == -infinity() || holds_exactly(relation(d.is_discrete() ? "<" : "<=", x, d.low()), {}, scope) == Truth::yes)
    return exactly_if(value == 0, "the point is below the support");
  if (x == infinity() ||
      (!is_infinite(d.high()) && holds_exactly(relation(">=", x, d.high()), {}, scope) == Truth::yes))
    return exactly_if(value == 1, "the point is above the support");
  if (const auto check = probability_by_gsl(d, x, value)) return *check;
  const Expr t = fresh_symbol();
  if (!d.is_discrete()) return check_definite({d.density_inside(t), t, d.low(), x}, value, scope);
  const std::optional<long> last = last_term(d, x);
  if (!last) return unchecked("there are too many terms to add");
  if (value.has_decimals()) {
    const Precision working(kMassBits);
    const Ball gap = mass_up_to(d, *last) - enclose(value);
    if (!gap.finite()) return unchecked("the probabilities could not be added");
    return tested_if(gap.may_be_zero(), "the probabilities add up to its digits");
  }
  const Truth same = agree([&] { return std::pair(mass_up_to(d, *last), enclose(value)); });
  if (same == Truth::unknown) return unchecked("the probabilities could not be added");
  return tested_if(same == Truth::yes, "the probabilities add up to it");
}

// `gap` encloses the mass up to `last`, less p. A tie is decided exactly.
Truth mass_reaches(const Distribution& d, long last, const Expr& p, const Ball& gap, const Scope& scope) {
  if (gap.finite() && (gap.positive() || gap.negative())) return truth_of(gap.positive());
  if (last > kMostTermsOfTie) return Truth::unknown;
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
  const Truth there = mass_reaches(d, *last, p, gap + mass_at(d, *last), scope);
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
  if (const auto check = quantile_by_gsl(d, p, value)) return *check;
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

std::pair<Scope, Exprs> sampled_parameters(const Expr& all, const Candidate& answer, const Scope& scope) {
  const Scope stated = scope.assuming(answer.conditions).assuming(answer.tacit_conditions);
  return {stated, mapped(symbols_of(all), [&stated](const Expr& s) {
            const bool is_whole = std::ranges::count(stated.assumptions, equation(call("floor", {s}), s)) > 0;
            return is_whole ? Expr::symbol(s.name(), s.facts() | kInteger) : s;
          })};
}

Check needing(Check check, const Exprs& requirements, const Candidate& answer) {
  std::ranges::copy_if(requirements, std::back_inserter(check.conditions), [&answer](const Expr& needed) {
    return std::ranges::count(answer.conditions, needed) + std::ranges::count(answer.tacit_conditions, needed) == 0;
  });
  return check;
}

Check test_density(const Distribution& d, const Expr& x, const Candidate& answer, const Scope& scope) {
  return for_points(d, x, answer, scope, test_rise);
}

Check test_probability(const Distribution& d, const Expr& x, const Candidate& answer, const Scope& scope) {
  return for_points(d, x, answer, scope, test_mass);
}

Check test_quantile(const Distribution& d, const Expr& x, const Candidate& answer, const Scope& scope) {
  return for_points(d, x, answer, scope, test_tail);
}

}  // namespace reckon
