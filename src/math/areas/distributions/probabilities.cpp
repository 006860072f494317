// Densities and probabilities are the table's formulas: exact where they can be read, and else enclosed.
#include "math/areas/distributions/probabilities.h"

#include <cmath>

#include "math/evidence/zero.h"
#include "math/methods/rounding.h"
#include "math/methods/simplify.h"
#include "math/term/formula.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kMostExactTerms = 2000;          // A longer sum or product of numbers has too many digits to be of use.
constexpr long kMostSymbolicTerms = 20;         // A longer polynomial reads worse than the hypergeometric form.
constexpr size_t kLongestShownBits = 2000;      // A probability with a longer number in it is given as a decimal.
constexpr size_t kLongestBitsBesideGamma = 64;  // An incomplete gamma function says little, and is worth no more.
constexpr size_t kHeaviestShown = 300;          // It would fill several lines.

// The regularized beta function has no place in results. With whole parameters it is a finite sum.
Expr with_beta_sums(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!part.is_call("betainc")) return part;
    const long a = part[0].small_integer().value_or(0);
    const long b = part[1].small_integer().value_or(0);
    if (a < 1 || b < 1 || a + b > (part.has_symbols() ? kMostSymbolicTerms : kMostExactTerms)) return part;
    Exprs terms;
    for (long j = a; j < a + b; ++j)
      terms.push_back(formula("binomial(u, v)*w^v*(1 - w)^(u - v)", {a + b - 1, j, part[2]}));
    return add(terms);
  });
}

Expr with_beta_series(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    return part.is_call("betainc") ? formula("w^u*hyper([u, 1 - v], [u + 1], w)/(u*beta(u, v))", part.args()) : part;
  });
}

// The power of a fraction has as many bits as the two have together.
bool is_long_power(const Expr& base, const Expr& exponent) {
  const double count = std::abs(exponent.is_number() ? exponent.value().get_d() : to_double(exponent));
  if (count <= kMostSymbolicTerms) return false;
  const Expr value = canonical(base);
  const double bits = value.is_number() ? static_cast<double>(mpz_sizeinbase(value.value().get_den_mpz_t(), 2)) : 1;
  return count * std::max(bits - 1, 1.0) > kLongestShownBits;
}

bool is_above_median(const Distribution& d, const Expr& x) {
  const std::optional<GslDistribution> rough = d.in_doubles();
  if (const double lower = rough ? rough->below(to_double(x)) : NAN; !std::isnan(lower)) return lower > 0.5;
  constexpr long kBitsOfSide = 4;  // Near the median either tail will do.
  const Expr lower = d.raw_tail(x, false);
  return accurately([&lower] { return enclose(lower); }, kBitsOfSide).to_double() > 0.5;
}

}  // namespace

bool is_too_long_for_exact(const Expr& raw_formula) {
  return any_part(raw_formula, [](const Expr& e) {
    if (e.is(Kind::pow)) return !e.is_exp() && is_long_power(e[0], e[1]);
    if (e.is_call("betainc")) return is_long_power(e[2], Expr::raw(Kind::add, {e[0], e[1]}));
    if (e.is_call("binomial")) return std::min(to_double(e[1]), to_double(e[0]) - to_double(e[1])) > kMostExactTerms;
    return e.is_among("gamma factorial beta") &&
           std::ranges::any_of(e.args(), [](const Expr& arg) { return to_double(arg) > kMostExactTerms; });
  });
}

bool is_unreadable(const Expr& value) {
  if (value.has_symbols() || value.has_infinity()) return false;
  const size_t longest = has_call(value, "uppergamma lowergamma") ? kLongestBitsBesideGamma : kLongestShownBits;
  return value.weight() > kHeaviestShown || any_part(value, [longest](const Expr& e) {
           return e.is_call("betainc") || (e.is_number() && bits_of(e.value()) > longest);
         });
}

// Where the formula of a discrete distribution is no finite sum, its first terms still are.
Expr exact_cumulative(const Distribution& d, const Expr& x) {
  const Expr value = with_beta_sums(d.cumulative_inside(x));
  const std::optional<long> last = x.small_integer();
  if (!d.is_discrete() || !has_call(value, "betainc hyper") || !last ||
      *last > (value.has_symbols() ? kMostSymbolicTerms : kMostExactTerms))
    return value;
  Exprs terms;
  for (long k = 0; k <= *last; ++k) terms.push_back(d.density_inside(k));
  return add(terms);
}

Expr density_in_support(const Distribution& d, const Expr& x, long digits) {
  const Expr raw = d.raw_density(x);
  if (raw.has_symbols()) return d.density_inside(x);
  if (is_too_long_for_exact(raw)) return certified(raw, digits);
  const Expr value = d.density_inside(x);
  return is_unreadable(value) ? certified(value, digits) : value;
}

Expr probability_up_to(const Distribution& d, const Expr& x, long digits) {
  if (x.has_symbols() || d.written().has_symbols()) return with_beta_series(exact_cumulative(d, x));
  const bool is_upper = is_above_median(d, x);
  const Expr raw = d.raw_tail(x, is_upper);
  if (!is_too_long_for_exact(raw)) {
    const Expr value =
        is_upper && !has_call(raw, "betainc hyper") ? 1 - d.tail_inside(x, true) : exact_cumulative(d, x);
    if (!is_unreadable(value) && !has_call(value, "hyper")) return value;
  }
  const Expr tail = certified(raw, digits);
  return is_upper ? 1 - tail : tail;
}

Exprs points_in(const Expr& x) {
  const Exprs points = x.is_list() ? x.args() : Exprs{x};
  if (!std::ranges::all_of(points, is_scalar) || std::ranges::any_of(points, is_plainly_complex))
    fail(Fault::bad_input, "x must be a real number, a formula or a list of those, not {}.", quote(x));
  return points;
}

Candidate at_each_point(const Distribution& d, const Expr& x, const std::function<Expr(const Expr&)>& value_at) {
  const Exprs values = mapped(points_in(x), value_at);
  Candidate answer(x.is_list() ? list(values) : values[0]);
  answer.tacit_conditions = d.requirements();
  return answer;
}

Candidate find_density(const Distribution& d, const Expr& x, const Scope& scope) {
  const auto density = [&](const Expr& place) {
    try {
      return d.density(place, [&](const Expr& inside) { return density_in_support(d, inside, scope.digits); });
    } catch (const Failure& failure) {
      if (failure.fault() != Fault::undefined) throw;
      fail(Fault::unable, "The formula of the density divides by 0 there. For the behaviour nearby, try limit(...).");
    }
  };
  Exprs conditions;
  Candidate answer = at_each_point(d, x, [&](const Expr& place) {
    if (!d.is_discrete() || place.known(kInteger) || is_infinite(place)) return density(place);
    const Expr whole = round_constants(call("floor", {place}));
    if (place.has_symbols()) {
      conditions.push_back(equation(whole, place));
      return density(place);
    }
    const Truth is_whole = is_zero(place - whole, scope);
    if (is_whole == Truth::unknown) fail(Fault::unable, "Cannot tell whether x is a whole number. Simplify it.");
    return is_whole == Truth::yes ? density(whole) : 0;
  });
  answer.conditions = conditions;
  return answer;
}

Candidate find_probability(const Distribution& d, const Expr& x, const Scope& scope) {
  return at_each_point(d, x, [&](const Expr& place) {
    return tidy(d.cumulative(place, [&](const Expr& inside) { return probability_up_to(d, inside, scope.digits); }));
  });
}

}  // namespace reckon
