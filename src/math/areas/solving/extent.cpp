// Interval arithmetic on pairs of ends. A ball cannot hold [1, inf), nor keep [1e-30, 1] from 0, and a pair can. A
// monotone function is bounded by its values or limits at the ends, and any other by Arb on a finite range.
#include "math/areas/solving/extent.h"

#include <array>
#include <cmath>
#include "math/arith/attempt.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr long kLogOfLargestExponent = 100;  // Arb gives no bound for the exponential of much more.

struct Monotone {
  Head name;
  int direction;
  double from = -HUGE_VAL;
  double to = HUGE_VAL;
  bool is_real_elsewhere = false;
};

constexpr std::array<Monotone, 19> kMonotone = {{
    {"log", 1, 0},
    {"atan", 1},
    {"sinh", 1},
    {"tanh", 1},
    {"asinh", 1},
    {"erf", 1},
    {"erfc", -1},
    {"erfi", 1},
    {"cbrt", 1},
    {"asin", 1, -1, 1},
    {"acos", -1, -1, 1},
    {"atanh", 1, -1, 1},
    {"acosh", 1, 1},
    {"floor", 1},
    {"ceil", 1},
    {"sign", 1},
    {"gamma", 1, 2, HUGE_VAL, true},
    {"factorial", 1, 1, HUGE_VAL, true},
    {"lambertw", 1, 0, HUGE_VAL, true},
}};
constexpr Heads kNotSmooth = "abs floor ceil sign";

arf_srcptr point_of(const Ball& end) { return arb_midref(end.re()); }
arf_ptr point_in(Ball& end) { return arb_midref(acb_real_ptr(end)); }
Extent whole_line() { return {Ball(-HUGE_VAL), Ball(HUGE_VAL)}; }
Extent extent_of(const Ball& value) { return {bottom_end(value), top_end(value)}; }
Ball least_of(const Ball& a, const Ball& b) { return is_below(a, b) ? a : b; }
Ball most_of(const Ball& a, const Ball& b) { return is_below(a, b) ? b : a; }

Ball negated(Ball end) {
  arf_neg(point_in(end), point_in(end));
  return end;
}

Extent negated(const Extent& u) { return {negated(u.high), negated(u.low)}; }

Extent clipped(const Extent& u, double from, double to) {
  const auto clip = [&](const Ball& end) { return least_of(most_of(end, Ball(from)), Ball(to)); };
  return {clip(u.low), clip(u.high)};
}

Extent extent_of_sum(Extent a, const Extent& b) {
  arf_add(point_in(a.low), point_of(a.low), point_of(b.low), precision(), ARF_RND_FLOOR);
  arf_add(point_in(a.high), point_of(a.high), point_of(b.high), precision(), ARF_RND_CEIL);
  return arf_is_nan(point_of(a.low)) != 0 || arf_is_nan(point_of(a.high)) != 0 ? whole_line() : a;
}

// An infinite end is not attained, so its product with 0 is 0.
Ball product_of_ends(const Ball& a, const Ball& b, arf_rnd_t rounding) {
  Ball product;
  if (acb_is_zero(a) == 0 && acb_is_zero(b) == 0)
    arf_mul(point_in(product), point_of(a), point_of(b), precision(), rounding);
  return product;
}

Extent extent_of_product(const Extent& a, const Extent& b) {
  Extent hull{Ball(HUGE_VAL), Ball(-HUGE_VAL)};
  for (const Ball* p : {&a.low, &a.high}) {
    for (const Ball* q : {&b.low, &b.high}) {
      hull = {least_of(hull.low, product_of_ends(*p, *q, ARF_RND_FLOOR)),
              most_of(hull.high, product_of_ends(*p, *q, ARF_RND_CEIL))};
    }
  }
  return hull;
}

Extent extent_of_size(const Extent& u) {
  return {most_of(0, most_of(u.low, negated(u.high))), most_of(u.high, negated(u.low))};
}

Extent extent_of_reciprocal(const Extent& u) {
  if (u.low.negative()) return u.high.positive() ? whole_line() : negated(extent_of_reciprocal(negated(u)));
  return {u.high.finite() ? bottom_end(1 / u.high) : Ball(0), top_end(1 / u.low)};
}

Extent extent_of_exp(const Extent& u) {
  const Ball largest = Ball::power_of_two(kLogOfLargestExponent);
  return {is_below(u.low, -largest) ? Ball(0) : bottom_end(Ball::of(acb_exp, least_of(u.low, largest))),
          is_below(largest, u.high) ? Ball(HUGE_VAL) : top_end(Ball::of(acb_exp, most_of(u.high, -largest)))};
}

Extent extent_of_log(const Extent& u) {
  return {bottom_end(Ball::of(acb_log, u.low)), top_end(Ball::of(acb_log, u.high))};
}

Extent extent_of_whole_power(const Extent& u, const Integer& n) {
  if (n < 0) return extent_of_reciprocal(extent_of_whole_power(u, -n));
  const Extent base = n % 2 == 0 ? extent_of_size(u) : u;
  const auto power = [&n](const Ball& end) { return Ball::of(acb_pow_fmpz, end, Fmpz(n)); };
  return {bottom_end(power(base.low)), top_end(power(base.high))};
}

class ExtentEvaluator {
 public:
  ExtentEvaluator(const Expr& x, const Extent& range) : x_(x), range_(range) {}

  Extent of(const Expr& e) {
    count_steps(kStepsOfNode);
    if (!e.has_symbols()) return by_arb(e);
    if (e == x_) return range_;
    if (e.is(Kind::pow)) return of_power(e[0], e[1]);
    if (e.is_call("mod") && e[1].known(kPositive)) {
      is_smooth = false;
      return {0, of(e[1]).high};
    }
    if (!e.is(Kind::add) && !e.is(Kind::mul)) return e.is(Kind::call) && e.size() == 1 ? of_call(e) : by_arb(e);
    Extent total = of(e[0]);
    for (size_t i = 1; i < e.size(); ++i)
      total = e.is(Kind::add) ? extent_of_sum(total, of(e[i])) : extent_of_product(total, of(e[i]));
    return total;
  }

  bool is_smooth = true;

 private:
  static constexpr long kStepsOfNode = 2;  // One for each end.

  Extent by_arb(const Expr& e) {
    if (!e.has_symbols()) {
      const Ball value = enclose(e);
      is_smooth = is_smooth && value.finite() && value.is_real();
      return value.is_real() ? extent_of(value) : whole_line();
    }
    const Ball value = range_.is_finite() ? enclose(e, {{x_, range_.as_ball()}}, true) : Ball::unknown();
    if (value.finite() && value.is_real()) return extent_of(value);
    is_smooth = false;
    return e.known(kNonnegative) ? Extent{0, Ball(HUGE_VAL)} : whole_line();
  }

  Extent of_power(const Expr& base, const Expr& exponent) {
    if (base == euler_e()) return extent_of_exp(of(exponent));
    const Extent u = of(base);
    if (exponent.is_integer()) return extent_of_whole_power(u, exponent.integer());
    if (u.low.negative() && !exponent.is_number()) {  // It is real wherever the exponent is whole.
      is_smooth = false;
      return whole_line();
    }
    return extent_of_exp(extent_of_product(of(exponent), extent_of_log(clipped(u, 0, HUGE_VAL))));
  }

  Extent of_call(const Expr& e) {
    const Extent u = of(e[0]);
    is_smooth = is_smooth && !e.is_among(kNotSmooth);
    if (e.is_call("abs")) return extent_of_size(u);
    if (e.is_call("cosh")) return at_ends(e, extent_of_size(u));
    if (e.is_among("sin cos")) return clipped(extent_of(find_function(e)->ball({u.as_ball()}, false)), -1, 1);
    const auto* const rule = std::ranges::find(kMonotone, e.head(), &Monotone::name);
    if (rule == kMonotone.end() || (rule->is_real_elsewhere && is_below(u.low, Ball(rule->from)))) return by_arb(e);
    const Extent inside = clipped(u, rule->from, rule->to);
    return at_ends(e, rule->direction > 0 ? inside : Extent{inside.high, inside.low});
  }

  static Extent at_ends(const Expr& e, const Extent& u) {
    const auto at = [&e](const Ball& end) {
      if (end.finite()) return find_function(e)->ball({end}, false);
      const auto limit =
          unless_refused([&] { return std::optional(rebuild(e, {end.positive() ? infinity() : -infinity()})); });
      return limit && !limit->has_infinity() ? enclose(*limit) : Ball::unknown();
    };
    return {bottom_end(at(u.low)), top_end(at(u.high))};
  }

  const Expr& x_;
  const Extent& range_;
};

}  // namespace

Ball bottom_end(const Ball& value) {
  Ball end(-HUGE_VAL);
  if (value.finite()) arb_get_lbound_arf(point_in(end), value.re(), precision());
  return end;
}

Ball top_end(const Ball& value) {
  Ball end(HUGE_VAL);
  if (value.finite()) arb_get_ubound_arf(point_in(end), value.re(), precision());
  return end;
}

bool is_below(const Ball& end, const Ball& other) { return arf_cmp(point_of(end), point_of(other)) < 0; }

int sign_over(const Expr& f, const Expr& x, const Extent& range) {
  check_effort();
  if (f.known(kPositive) || f.known(kNegative)) return f.known(kPositive) ? 1 : -1;
  if (f.is(Kind::mul)) {
    int sign = 1;
    for (const Expr& factor : f.args()) sign = sign == 0 ? 0 : sign * sign_over(factor, x, range);
    return sign;
  }
  if (f.is(Kind::pow)) {
    const int sign = sign_over(f[0], x, range);
    return f[1].is_integer() ? (f[1].integer() % 2 == 0 ? sign * sign : sign) : std::max(sign, 0);
  }
  const Extent values = ExtentEvaluator(x, range).of(f);
  if (values.low.positive() || values.high.negative()) return values.low.positive() ? 1 : -1;
  // A bound of 0 may be only the limit at an end.
  const int weak = !values.low.negative() ? 1 : !values.high.positive() ? -1 : 0;
  const auto agrees = [&](const Expr& term) { return sign_over(term, x, range) == weak; };
  return weak != 0 && f.is(Kind::add) && std::ranges::all_of(f.args(), agrees) ? weak : 0;
}

bool is_smooth_over(const Expr& f, const Expr& x, const Extent& range) {
  ExtentEvaluator evaluator(x, range);
  evaluator.of(f);
  return evaluator.is_smooth;
}

}  // namespace reckon
