// Densities and probabilities are the table's formulas. A quantile with no closed form comes by bisection of the
// distribution function, which rises; each step is decided by an enclosure that does not hold 0, or by an exact tie.
#include "math/areas/distributions/probabilities.h"

#include "math/evidence/zero.h"
#include "math/methods/rounding.h"
#include "math/methods/simplify.h"
#include "math/term/facts.h"
#include "math/term/formula.h"

namespace reckon {
namespace {

constexpr long kMostBetaTerms = 2000;        // A longer sum of numbers has too many digits to be of use.
constexpr long kMostSymbolicBetaTerms = 20;  // A longer polynomial reads worse than the hypergeometric form.
constexpr size_t kLongestShownBits = 2000;   // A probability with a longer number in it is given as a decimal.
constexpr long kMostQuantileDigits = 300;    // Each digit takes three more evaluations, at a higher precision.
constexpr long kGuardDigits = 6;             // So that the ends of the bracket nearly always round alike.
constexpr int kMostBisections = 5000;        // Enough for a quantile as small as 10^-1000.
constexpr long kMostSignBits = 30'000;       // A closer call is left to exact arithmetic.

// The regularized beta function has no place in results. With whole parameters it is a finite sum.
Expr with_beta_sums(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!part.is_call("betainc")) return part;
    const long a = part[0].small_integer().value_or(0);
    const long b = part[1].small_integer().value_or(0);
    if (a < 1 || b < 1 || a + b > (part.has_symbols() ? kMostSymbolicBetaTerms : kMostBetaTerms))
      return part.has_symbols() ? formula("w^u*hyper([u, 1 - v], [u + 1], w)/(u*beta(u, v))", part.args()) : part;
    Exprs terms;
    for (long j = a; j < a + b; ++j)
      terms.push_back(formula("binomial(u, v)*w^v*(1 - w)^(u - v)", {a + b - 1, j, part[2]}));
    return add(terms);
  });
}

Distribution at_real_point(const OfDistribution& q) {
  if (contains(q.x, imaginary_unit())) fail(Fault::bad_input, "x must be real.");
  return q.distribution();
}

Candidate where_valid(const Expr& value, const Distribution& d) {
  Candidate answer(value);
  answer.tacit_conditions = d.requirements();
  return answer;
}

Expr with_raw_values(const Expr& e, const Substitution& values) {
  if (!e.has_symbols() || e.is(Kind::symbol)) return substitute(e, values);
  return Expr::raw(e.kind(), mapped(e.args(), [&values](const Expr& part) { return with_raw_values(part, values); }),
                   e.name());
}

// Its exact value has too many digits, so the numbers are put in without any arithmetic.
Expr rounded_density(const OfDistribution& q) {
  Substitution values;
  const auto named = [&values](const Expr& value) { return values.emplace(fresh_symbol(), value).first->first; };
  const Expr general = Distribution(map_args(q.written, named), q.scope).density_inside(named(q.x));
  return certified(with_raw_values(general, values), q.scope.digits);
}

bool reaches(const Distribution& d, const Rational& x, const Expr& p, const Scope& scope) {
  if (decide(relation(">=", x, d.high())) == true) return true;
  if (decide(relation(d.is_discrete() ? "<" : "<=", x, d.low())) == true) return false;
  const Expr t = fresh_symbol();
  const Expr gap = d.cumulative_inside(t) - p;
  for (long bits = 2 * bits_for(scope.digits + kGuardDigits); bits < kMostSignBits; bits *= 3) {
    const Precision working(bits);
    const Ball value = enclose(gap, {{t, Ball(x)}});
    if (value.finite() && (value.positive() || value.negative())) return value.positive();
  }
  if (is_zero(with_beta_sums(d.cumulative_inside(x)) - p, scope) == Truth::yes) return true;
  fail(Fault::unable, "The distribution function could not be told from the probability.");
}

Expr by_bisection(const Distribution& d, const Expr& p, const Scope& scope) {
  if (scope.digits > kMostQuantileDigits) fail(Fault::too_large, "A quantile has at most 300 digits.");
  // A continuous search keeps off round numbers, since a tie there could not be decided.
  Rational high = d.is_discrete() ? Rational(1) : Rational(1009, 1024);
  Rational low = d.is_discrete() ? Rational(-1) : Rational(-1013, 1024);
  while (reaches(d, low, p, scope)) low *= 2;
  while (!reaches(d, high, p, scope)) high *= 2;
  const Rational tolerance = pow(10, -scope.digits - kGuardDigits).value();
  for (int round = 0; high - low > (d.is_discrete() ? Rational(1) : Rational(::abs(high) * tolerance)); ++round) {
    if (round == kMostBisections) fail(Fault::unable, "The quantile is 0, or too near to 0 or too large to be found.");
    const Rational middle = d.is_discrete() ? Rational(floor_of((low + high) / 2)) : Rational((low + high) / 2);
    (reaches(d, middle, p, scope) ? high : low) = middle;
  }
  const Precision working(2 * bits_for(scope.digits + kGuardDigits));
  return d.is_discrete() ? Expr(high) : to_decimal(Ball::between(Ball(low), Ball(high)), scope.digits);
}

Expr quantile_of(const OfDistribution& q, const Distribution& d) {
  const Expr& p = q.x;
  if (p == 0) return d.low();
  if (p == 1) return d.is_discrete() && d.density(d.low()) == 1 ? d.low() : d.high();
  if (const auto closed = d.closed_quantile(p)) return tidy(*closed);
  const bool is_normal = q.written.is_named("normal");
  if (p == rational(1, 2) && is_infinite(d.low())) return is_normal ? q.written[0] : 0;
  if (is_normal && q.written.has_symbols() && !p.has_symbols())
    return q.written[0] + q.written[1] * by_bisection({call("normal", {0, 1}), q.scope}, p, q.scope);
  if (q.written.has_symbols() || p.has_symbols())
    fail(Fault::unable, "This quantile has no closed form. Give numbers with 'vars'.");
  return by_bisection(d, p, q.scope);
}

}  // namespace

Candidate find_density(const OfDistribution& q) {
  const Distribution d = at_real_point(q);
  if (!d.is_discrete() || q.x.known(kInteger) || is_infinite(q.x)) {
    try {
      return where_valid(d.density(q.x), d);
    } catch (const Failure& failure) {
      if (failure.fault() == Fault::too_large && !list({q.written, q.x}).has_symbols())
        return where_valid(rounded_density(q), d);
      if (failure.fault() != Fault::undefined) throw;
      fail(Fault::unable, "The formula of the density divides by 0 there. For the behaviour nearby, try limit(...).");
    }
  }
  const Expr whole = round_constants(call("floor", {q.x}));
  if (q.x.has_symbols()) {
    Candidate answer = where_valid(d.density(q.x), d);
    answer.conditions = {equation(whole, q.x)};
    return answer;
  }
  const Truth is_whole = is_zero(q.x - whole, q.scope);
  if (is_whole == Truth::unknown) fail(Fault::unable, "Cannot tell whether x is a whole number. Simplify it.");
  return where_valid(is_whole == Truth::yes ? d.density(whole) : 0, d);
}

Candidate find_probability(const OfDistribution& q) {
  const Distribution d = at_real_point(q);
  const Expr value = with_beta_sums(d.cumulative(q.x));
  const bool is_unreadable = any_part(value, [](const Expr& e) {
    return e.is_call("betainc") || (e.is_number() && bits_of(e.value()) > kLongestShownBits);
  });
  return where_valid(is_unreadable && !value.has_symbols() ? certified(value, q.scope.digits) : tidy(value), d);
}

Candidate find_quantile(const OfDistribution& q) {
  const Distribution d = at_real_point(q);
  if (q.x.known(kNegative) || (q.x - 1).known(kPositive)) fail(Fault::bad_input, "A probability is from 0 to 1.");
  Candidate answer = where_valid(quantile_of(q, d), d);
  for (const Expr& condition : {relation(">=", q.x, 0), relation("<=", q.x, 1)}) {
    if (q.x.has_symbols() && decide(condition) != true) answer.tacit_conditions.push_back(condition);
  }
  return answer;
}

}  // namespace reckon
