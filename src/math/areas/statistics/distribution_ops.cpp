// pdf, cdf and quantile. The density and the distribution function are written separately, and each checks the other.
#include "base/text.h"
#include "math/areas/integrals/definite.h"
#include "math/areas/statistics/ops.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/language/legacy.h"
#include "math/methods/rounding.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/facts.h"
#include "math/term/formula.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// In the formulas u is the point, and v and w are the parameters.
struct Family {
  std::string_view usage;
  std::string_view valid;
  std::string_view support;
  std::string_view density;
  std::string_view cumulative;
  std::string_view quantile = {};  // If it has a closed form.
  bool discrete = false;
};

constexpr std::array<Family, 11> kFamilies = {{
    {"normal(mu, sigma)", "w > 0", "[-inf, inf]", "exp(-(u - v)^2/(2*w^2))/(w*sqrt(2*pi))",
     "erfc((v - u)/(w*sqrt(2)))/2"},
    {"uniform(a, b)", "v < w", "[v, w]", "1/(w - v)", "(u - v)/(w - v)", "v + u*(w - v)"},
    {"exponential(rate)", "v > 0", "[0, inf]", "v*exp(-v*u)", "1 - exp(-v*u)", "-log(1 - u)/v"},
    {"student_t(df)", "v > 0", "[-inf, inf]", "(1 + u^2/v)^(-(v + 1)/2)/(sqrt(v)*beta(v/2, 1/2))",
     "1/2 + sign(u)*betainc(1/2, v/2, u^2/(u^2 + v))/2"},
    {"chi_squared(df)", "v > 0", "[0, inf]", "u^(v/2 - 1)*exp(-u/2)/(2^(v/2)*gamma(v/2))",
     "lowergamma(v/2, u/2)/gamma(v/2)"},
    {"f_distribution(d1, d2)", "v > 0 and w > 0", "[0, inf]",
     "(v/w)^(v/2)*u^(v/2 - 1)*(1 + v*u/w)^(-(v + w)/2)/beta(v/2, w/2)", "betainc(v/2, w/2, v*u/(v*u + w))"},
    {"gamma_distribution(shape, scale)", "v > 0 and w > 0", "[0, inf]", "u^(v - 1)*exp(-u/w)/(w^v*gamma(v))",
     "lowergamma(v, u/w)/gamma(v)"},
    {"beta_distribution(a, b)", "v > 0 and w > 0", "[0, 1]", "u^(v - 1)*(1 - u)^(w - 1)/beta(v, w)",
     "betainc(v, w, u)"},
    {"binomial_distribution(n, p)", "v >= 0 and floor(v) = v and 0 <= w <= 1", "[0, v]",
     "binomial(v, u)*w^u*(1 - w)^(v - u)", "betainc(v - u, u + 1, 1 - w)", "", true},
    {"poisson(mean)", "v > 0", "[0, inf]", "v^u*exp(-v)/factorial(u)", "uppergamma(u + 1, v)/factorial(u)", "", true},
    {"geometric(p)", "0 < v <= 1", "[1, inf]", "v*(1 - v)^(u - 1)", "1 - (1 - v)^u", "", true},
}};

class Distribution {
 public:
  explicit Distribution(const Expr& written)
      : family_(*std::ranges::find_if(
            kFamilies, [&written](const Family& f) { return f.usage.starts_with(written.name() + "("); })),
        parameters_(written.args()) {
    if (parameters_.size() != split(family_.usage, ',').size() || !std::ranges::all_of(parameters_, is_scalar) ||
        decide(at(family_.valid, 0)) == false) {
      fail(Fault::bad_input, "The parameters are missing or out of range. Write {}.", family_.usage);
    }
  }

  bool discrete() const { return family_.discrete; }
  Expr low() const { return at(family_.support, 0)[0]; }
  Expr high() const { return at(family_.support, 0)[1]; }
  Expr density_inside(const Expr& x) const { return at(family_.density, x); }
  Expr cumulative_inside(const Expr& x) const { return at(family_.cumulative, x); }
  std::optional<Expr> closed_quantile(const Expr& p) const {
    return family_.quantile.empty() ? std::nullopt : std::optional(at(family_.quantile, p));
  }

  Expr density(const Expr& x) const {
    if (is_infinite(x) || (discrete() && !x.has_symbols() && !x.is_integer())) return 0;
    return on_support(x, "<", 0, ">", 0, [&] { return density_inside(x); });
  }

  Expr cumulative(const Expr& point) const {
    if (is_infinite(point)) return point == infinity() ? 1 : 0;
    const Expr x = discrete() ? round_constants(call("floor", {point})) : point;
    return on_support(x, discrete() ? "<" : "<=", 0, ">=", 1, [&] { return cumulative_inside(x); });
  }

 private:
  Expr at(std::string_view text, const Expr& x) const {
    Exprs values = parameters_;
    values.insert(values.begin(), x);
    return formula(text, values);
  }

  Expr on_support(const Expr& x, const char* under, int before, const char* over, int after,
                  const std::function<Expr()>& inside) const {
    const Expr left = is_infinite(low()) ? boolean(false) : relation(under, x, low());
    const Expr right = is_infinite(high()) ? boolean(false) : relation(over, x, high());
    if (decide(left) == true || decide(right) == true) return decide(left) == true ? before : after;
    return call("piecewise", {left, before, right, after, inside()});
  }

  const Family& family_;
  Exprs parameters_;
};

// The regularized beta function has no place in results. With whole parameters it is a finite sum.
Expr without_betainc(const Expr& e, const Scope& scope) {
  const Expr summed = rewrite_up(e, [](const Expr& part) {
    if (!part.is_call("betainc")) return part;
    const long a = part[0].small_integer().value_or(0);
    const long b = part[1].small_integer().value_or(0);
    if (a < 1 || b < 1 || a + b > 2000 || (part.has_symbols() && a + b > 20)) {
      return part.has_symbols() ? formula("w^u*hyper([u, 1 - v], [u + 1], w)/(u*beta(u, v))", part.args()) : part;
    }
    Exprs terms;
    for (long j = a; j < a + b; ++j)
      terms.push_back(formula("binomial(u, v)*w^v*(1 - w)^(u - v)", {a + b - 1, j, part[2]}));
    return add(terms);
  });
  return has_call(summed, "betainc") ? certified(summed, scope.digits) : summed;
}

Check check_cdf(const Args& a, const Expr& answer) {
  return for_samples(symbols_of(list({a[0], a[1], answer})), 4, a.scope, [&](const Substitution& sample) {
    const auto d = unless_refused([&] { return std::optional(Distribution(substitute(a[0], sample))); });
    if (!d) return unchecked("no sample parameters were in range");
    const Expr x = call("min", {substitute(a[1], sample), d->high()});
    const Expr value = substitute(answer, sample);
    if (x == -infinity() || decide(relation("<", x, d->low())) == true)
      return exactly_if(value == 0, "the point is below the support");
    const Expr t = fresh_symbol();
    if (!d->discrete()) return check_definite({d->density_inside(t), t, d->low(), x}, value, a.scope);
    if (to_double(x) > 100'000) return unchecked("there are too many terms to add");
    const Expr term = d->density_inside(t);
    const Truth same = agree([&] {
      Ball total;
      for (long k = d->low().integer().get_si(); static_cast<double>(k) <= to_double(x); ++k)
        total = total + enclose(term, {{t, k}});
      return std::pair(total, enclose(value).middle().widened(enclose(value) *
                                                              Ball::power_of_two(value.has_decimals() ? -45 : -150)));
    });
    return same == Truth::no ? refuted() : tested("the probabilities add up to it");
  });
}

Check check_pdf(const Args& a, const Expr& answer) {
  const Distribution d(a[0]);
  if (is_infinite(a[1]) || (d.discrete() && a[1].is_number() && !a[1].is_integer()))
    return exactly_if(answer == 0, "the point is outside the support");
  const Expr step = d.discrete() ? 1 : pow(2, -150);
  return for_samples(symbols_of(list({a[0], a[1]})), 4, a.scope, [&](const Substitution& sample) {
    const Precision working(700);
    const Ball given = enclose(answer, to_point(sample));
    for (const Expr& end : {a[1], a[1] + step}) {  // At an edge of the support, only one side agrees.
      const Ball rise =
          unless_refused([&] {
            return std::optional(enclose((d.cumulative(end) - d.cumulative(end - step)) / step, to_point(sample)));
          }).value_or(Ball::unknown());
      if (!rise.finite() || (d.discrete() && end.has_symbols() && !end.known(kInteger)))
        return unchecked("the distribution function could not be evaluated");
      if (is_close(rise, given, 20, -70))
        return tested("agrees with the rise of the distribution function to 20 digits");
      if (d.discrete()) break;
    }
    return refuted();
  });
}

// Bisection, in which every step is decided by an enclosure.
Answer quantile(const Args& a) {
  const Distribution d(a[0]);
  const Expr& p = a[1];
  if (p.known(kNegative) || (p - 1).known(kPositive)) fail(Fault::bad_input, "A probability is from 0 to 1.");
  if (p == 0 || p == 1) return checked(p == 0 ? d.low() : d.high(), exactly("it is the end of the support"));
  if (const auto closed = d.closed_quantile(p)) return tidy(*closed);
  if (p == rational(1, 2) && is_infinite(d.low())) return a[0].is_named("normal") ? a[0][0] : 0;
  if (a[0].is_named("normal") && a[0].has_symbols() && !p.has_symbols()) {
    const Expr standard = Expr::raw(Kind::call, {Expr::raw(Kind::call, {0, 1}, "normal"), p}, "quantile");
    return checked(a[0][0] + a[0][1] * a.evaluator.evaluate(standard), exactly("it is the standard one, scaled"));
  }
  if (a[0].has_symbols() || p.has_symbols())
    fail(Fault::unable, "This quantile has no closed form. Give numbers with 'vars'.");
  if (a.scope.digits > 300) fail(Fault::too_large, "A quantile has at most 300 digits.");
  const Expr t = fresh_symbol();
  const Expr gap = d.cumulative_inside(t) - p;
  const auto reaches = [&](const Rational& x) {
    if (decide(relation(">=", x, d.high())) == true || decide(relation(d.discrete() ? "<" : "<=", x, d.low())) == true)
      return x > 0;
    const Ball value = accurately([&] { return enclose(gap, {{t, Ball(x)}}); }, bits_for(a.scope.digits) + 40, 30'000);
    if (!value.finite()) fail(Fault::unable, "The distribution function could not be evaluated.");
    return !value.negative();
  };
  Rational low = -1;
  Rational high = 1;
  while (reaches(low)) low *= 2;
  while (!reaches(high)) high *= 2;
  const Rational tolerance = pow(10, -a.scope.digits - 6).value();
  for (int round = 0; round < 5000 && high - low > (d.discrete() ? 1 : Rational(::abs(high) * tolerance)); ++round) {
    const Rational middle =
        d.discrete() ? Rational(floor_of((low + high) / 2)) : Rational((low + 1023 * high / 1024 + low / 1024) / 2);
    (reaches(middle) ? high : low) = middle;
  }
  const Precision working(bits_for(a.scope.digits) + 64);
  return d.discrete() ? Expr(high) : to_decimal(Ball::between(Ball(low), Ball(high)), a.scope.digits);
}

Check check_quantile(const Args& a, const Expr& x) {
  const Distribution d(a[0]);
  if (d.discrete()) {
    const auto sign_at = [&](const Expr& k) {
      return sign_of(without_betainc(d.cumulative(k), a.scope) - a[1], a.scope).value_or(0);
    };
    return exactly_if(sign_at(x) >= 0 && sign_at(x - 1) < 0,
                      "the distribution function first reaches the probability there");
  }
  if (!x.is(Kind::decimal))
    return check_same(without_betainc(d.cumulative_inside(x), a.scope), a[1],
                      "the distribution function there is the probability", a.scope);
  const Expr t = fresh_symbol();
  const auto mass = quadrature({d.density_inside(t), t, d.low(), x.value()}, 25, a.scope);
  if (!mass) return exactly("the enclosed distribution function crosses the probability within these digits");
  const Ball allowed = mass->likely_range().widened(4 * enclose(d.density_inside(x)) * Ball(x.radius()));
  return acb_overlaps(allowed, enclose(a[1])) != 0 ? tested("quadrature of the density up to it gives the probability")
                                                   : refuted();
}

}  // namespace

std::vector<Op> distribution_ops() {
  return from_legacy({
      {"pdf",
       "distribution:distribution, x",
       "The density, or the probability of a whole number. The distributions are normal(mu, sigma), uniform(a, b), "
       "exponential(rate), "
       "student_t(df), chi_squared(df), f_distribution(d1, d2), gamma_distribution(shape, scale), beta_distribution(a, "
       "b), "
       "binomial_distribution(n, p), poisson(mean) and geometric(p), which counts trials from 1.",
       {{"pdf(binomial_distribution(10, 1/2), 5)", "63/256"}},
       {[](const Args& a) {
         const Distribution d(a[0]);
         Answer answer(d.density(a[1]));
         if (d.discrete() && a[1].has_symbols() && !a[1].known(kInteger))
           answer.conditions = {equation(call("floor", {a[1]}), a[1])};
         return answer;
       }},
       check_pdf,
       "mass pmf gaussian"},
      {"cdf",
       "distribution:distribution, x",
       "The probability of a value at most x. See pdf for the distributions.",
       {{"cdf(exponential(2), 1)", "1 - exp(-2)"}, {"N(cdf(normal(0, 1), 1.96), 6)", "0.975002"}},
       {[](const Args& a) {
         const Expr value = without_betainc(Distribution(a[0]).cumulative(a[1]), a.scope);
         const bool long_number =
             any_part(value, [](const Expr& e) { return e.is_number() && bits_of(e.value()) > 2000; });
         return long_number && !value.has_symbols() ? certified(value, a.scope.digits) : tidy(value);
       }},
       check_cdf,
       "cumulative tail p value normal z score"},
      {"quantile",
       "distribution:distribution, x",
       "The least value at which the cdf reaches the probability x. See pdf for the distributions.",
       {{"quantile(normal(0, 1), 0.95)", "1.64485362695147"}},
       {quantile},
       check_quantile,
       "percentile critical inverse confidence"},
  });
}

}  // namespace reckon
