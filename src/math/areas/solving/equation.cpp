#include "math/areas/solving/equation.h"

#include <array>
#include <cmath>

#include "math/areas/solving/families.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/decimal.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/arith/real_roots.h"
#include "math/arith/trigonometry.h"
#include "math/evidence/recognize.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

constexpr long kBitsToTellApart = 512;

bool may_be_same(const Expr& a, const Expr& b) {
  if (a == b) return true;
  if (a.has_symbols() || b.has_symbols()) return reduces_to_zero(a - b);
  const Precision working(kBitsToTellApart);
  return enclose(a - b).may_be_zero();
}

// Of a sorted list. Values that agree to many digits are one only if that is proved, or else one may have been lost.
void merge_equal_values(Solutions& found, const Scope& scope) {
  const auto is_same = [&](const Expr& a, const Expr& b) {
    if (!may_be_same(a, b)) return false;
    if (a == b || (a - b).has_symbols() || a.has_decimals() || b.has_decimals()) return true;
    const std::optional<int> sign = sign_of(a - b, scope);
    found.complete = found.complete && sign;
    return sign.value_or(0) == 0;
  };
  found.values.erase(std::unique(found.values.begin(), found.values.end(), is_same), found.values.end());
}

bool is_outside(const Expr& value, const Expr& low, const Expr& high, const Scope& scope) {
  if (contains(value, period_count())) return false;
  return (low != -infinity() && sign_of(value - low, scope) == -1) ||
         (high != infinity() && sign_of(value - high, scope) == 1);
}

// A short exact value for a zero that is known only as a ball.
std::optional<Expr> exact_zero_in(const Ball& root, const Expr& f, const Expr& x, const Scope& scope) {
  if (root.may_be_zero())
    return unless_refused([&] { return is_zero(substitute(f, x, 0), scope) == Truth::yes; }) ? std::optional(Expr(0))
                                                                                             : std::nullopt;
  for (const Expr& unit : {Expr(1), pi(), euler_e()}) {
    const auto count = recognize_rational(root / enclose(unit));
    if (count && unless_refused([&] { return is_zero(substitute(f, x, *count * unit), scope) == Truth::yes; }))
      return *count * unit;
  }
  return std::nullopt;
}

// A logarithm may pass through 0 far closer to its singularity than bisection goes. So f is followed towards the place
// from each side, and the distance is squared at each step.
bool changes_sign_beside(const Expr& f, const Expr& x, const Expr& place, const Ball& range) {
  constexpr long kLogOfNearest = -(1L << 40);
  const Precision working(kBitsToTellApart);
  const Expr t = fresh_symbol(kPositive);
  return std::ranges::any_of(std::array{1, -1}, [&](int side) {
    const Expr beside = rewrite_up(substitute(f, x, place + side * t), [](const Expr& e) {
      return e.is(Kind::add) && is_rational_in_symbols(e) ? expand(e) : e;
    });
    std::set<bool> signs;
    const double reach = range.log_radius() + 1;
    for (long power = std::min(-1L, std::lround(std::ceil(reach))); power > kLogOfNearest; power *= 2) {
      const Ball value = enclose(beside, {{t, Ball::power_of_two(power)}});
      if (value.is_real() && (value.positive() || value.negative())) signs.insert(value.positive());
    }
    return signs.size() > 1;
  });
}

// Whether a tiny range that bisection could not clear, and that has no exact zero, may still hold one.
bool may_hide_zero(const Expr& f, const Expr& x, const Ball& range, const Scope& scope) {
  constexpr double kLogOfSmall = -15;  // Where it is larger, a break explains the doubt.
  if (enclose(f, {{x, range.middle()}}).log_size() < kLogOfSmall || enclose(f, {{x, range}}, true).finite())
    return true;
  const Ball reach = Ball::power_of_two(std::lround(range.log_radius()) + 2);
  const Expr low = (range.middle() - reach).to_rational();
  const Expr high = (range.middle() + reach).to_rational();
  return std::ranges::any_of(critical_parts(f, x), [&](const Expr& part) {
    if (!enclose(part, {{x, range}}).may_be_zero()) return false;
    return std::ranges::any_of(real_zeros(part, x, low, high, scope).values, [&](const Expr& place) {
      return !place.has_symbols() && unless_refused([&] { return changes_sign_beside(f, x, place, range); });
    });
  });
}

void add_numerical_zeros(Solutions& known, const Expr& f, const Expr& x, const Expr& low, const Expr& high,
                         const Scope& scope) {
  // The search cannot see a zero that lies next to a pole, so the poles are multiplied away.
  const Expr above =
      unless_refused([&f] {
        return std::optional(
            numerator_and_denominator(has_call(f, "tan cot sec csc") ? in_sines_and_cosines(f) : f).first);
      }).value_or(f);
  const RealRoots roots = find_real_roots(above, x, to_double(low), to_double(high));
  known.complete = roots.searched_all;
  const Precision working(bits_for(2 * scope.digits + 30));
  const auto is_known = [&known](const Ball& root) {
    return std::ranges::any_of(known.values, [&root](const Expr& v) { return acb_overlaps(enclose(v), root) != 0; });
  };
  for (const Ball& rough : roots.simple) {
    if (is_known(rough)) continue;
    if (known.values.size() >= 100 && !roots.searched_all) break;
    const Ball root = refine_root(above, x, rough);
    const auto exact = exact_zero_in(root, above, x, scope);
    known.values.push_back(exact ? *exact : to_decimal(root, scope.digits));
  }
  for (const Ball& place : roots.doubtful) {
    const auto slope = unless_refused([&] { return std::optional(derivative(above, x)); });
    const auto turning = slope ? newton_root(*slope, x, place) : std::nullopt;
    const auto exact = exact_zero_in(turning && acb_overlaps(*turning, place) != 0 ? *turning : place, above, x, scope);
    if (exact && !is_known(enclose(*exact))) known.values.push_back(*exact);
    if (known.complete && !exact && may_hide_zero(above, x, place, scope)) known.complete = false;
  }
}

}  // namespace

bool stays_real(const Expr& e, const Substitution& values) {
  if (contains(e, imaginary_unit())) return true;
  const Precision working(256);
  const Point point = to_point(values);
  // sqrt(x^2*u) has become abs(x)*sqrt(u), and is real at x = 0 whatever u is.
  const Expr rest = rewrite_down(e, [&point](const Expr& part) -> std::optional<Expr> {
    const auto vanishes = [&point](const Expr& f) { return f.is_call("abs") && enclose(f, point).may_be_zero(); };
    if (!part.is(Kind::mul) || std::ranges::none_of(part.args(), vanishes)) return std::nullopt;
    return fresh_symbol();
  });
  return !any_part(rest, [&point](const Expr& part) {
    if (!part.has_symbols() || !is_scalar(part) || part.is(Kind::add) || part.is(Kind::mul)) return false;
    const Ball value = enclose(part, point);
    return value.finite() && !value.may_be_real();
  });
}

Solutions real_zeros(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Scope& scope) {
  const bool parametric = !symbols_except(list({f, low, high}), x).empty();
  Solutions candidates = candidate_solutions(f, x, scope);
  Solutions found{{}, candidates.complete, candidates.divisors};
  for (const Expr& candidate : candidates.values) {
    const auto listed = contains(candidate, period_count()) && !parametric
                            ? members_between(candidate, low, high, scope)
                            : std::nullopt;
    for (const Expr& value : listed.value_or(Exprs{candidate})) {
      const bool real = value.has_symbols() || accurately([&value] { return enclose(value); }, 200).may_be_real();
      if (!real || is_outside(value, low, high, scope)) continue;
      const bool fails = vanishes_at(f, {{x, value}}, scope) == Truth::no;
      if (fails && fails_in_general(f, {{x, value}}, scope, found.divisors)) continue;
      if (fails && parametric) {
        found.complete = false;
      } else if (!fails || !members_that_meet(value, {equation(f, 0)}, x, scope).empty()) {
        found.values.push_back(value);
      }
    }
  }
  if (!found.complete && !parametric && !contains(f, imaginary_unit())) {
    add_numerical_zeros(found, f, x, low, high, scope);
    std::erase_if(found.values, [&](const Expr& value) {
      return is_outside(value, low, high, scope) || vanishes_at(f, {{x, value}}, scope) == Truth::no;
    });
  }
  // Lambert's function and the logarithm often hide a whole number.
  for (Expr& value : found.values) {
    const Precision working(256);
    if (!value.has_symbols() && has_call(value, "lambertw log"))
      value = exact_zero_in(enclose(value).real_part(), f, x, scope).value_or(tidy(value));
  }
  std::ranges::stable_sort(found.values, comes_before);
  merge_equal_values(found, scope);
  return found;
}

Solutions break_points(const Expr& f, const Expr& x, const Expr& low, const Expr& high, const Scope& scope) {
  Solutions found;
  for (const Expr& part : critical_parts(f, x)) {
    const Solutions zeros = real_zeros(part, x, low, high, scope);
    found.complete = found.complete && zeros.complete;
    for (const Expr& zero : zeros.values) {
      if ((!is_infinite(low) && may_be_same(zero, low)) || (!is_infinite(high) && may_be_same(zero, high))) continue;
      const bool placed = (is_infinite(low) || sign_of(zero - low, scope) == 1) &&
                          (is_infinite(high) || sign_of(high - zero, scope) == 1);
      if (placed && !contains(zero, period_count())) {
        found.values.push_back(zero);
      } else {
        found.complete = false;
      }
    }
  }
  std::ranges::stable_sort(found.values, [&scope](const Expr& a, const Expr& b) {
    return a.has_symbols() || b.has_symbols() ? sign_of(b - a, scope) == 1 : comes_before(a, b);
  });
  merge_equal_values(found, scope);
  return found;
}

Expr point_between(const Expr& low, const Expr& high) {
  if (is_infinite(low) && is_infinite(high)) return 0;
  if (is_infinite(low)) return point_between(high - 2, high);
  if (is_infinite(high)) return point_between(low, low + 2);
  if (low.has_symbols() || high.has_symbols()) return (low + high) / 2;
  const Ball width = accurately([&] { return enclose(high - low); }, 30, 100'000);
  const Precision working(128 + static_cast<long>(std::clamp(enclose(low).log_size() - width.log_size(), 0.0, 1e5)));
  const Ball start = enclose(low);
  Fmpq simplest;
  fmpq_simplest_between(simplest, Fmpq((start + width / 4).to_rational()), Fmpq((start + 3 * width / 4).to_rational()));
  return to_rational(simplest);
}

}  // namespace reckon
