// A formula can step where a step function changes, where the argument of a function with limits at infinity has a
// pole, where a complex argument crosses a cut, where a root and a denominator vanish together, as in sqrt(u^2)/u, and
// where logarithms cancel but for their imaginary parts, as in Ci(u) - log(abs(u)). At each such place, or family of
// places, the size of the step is the difference of the limits from the two sides.
#include "math/areas/antiderivatives/jumps.h"

#include "math/areas/solving/domain.h"
#include "math/areas/solving/equation.h"
#include "math/areas/solving/zero_set.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"
#include "math/asymptotics/germs.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

constexpr Heads kMayLevelOff = "atan tanh erf erfc Si Ci fresnels fresnelc hyper";
constexpr Heads kLogarithmicAtZero = "Ci Chi expint";
constexpr Heads kWavesWithPoles = "tan cot sec csc coth csch";
constexpr size_t kHeaviestRadicand = 200;  // A longer one is not searched for multiple zeros.

bool may_have_pole(const Expr& e, const Expr& x) {
  return any_part(e, [&x](const Expr& part) {
    if (part.is(Kind::pow)) return contains(part[0], x) && !part[1].known(kPositive) && !part[0].known(kNonzero);
    return part.is_among(kWavesWithPoles) && contains(part, x);
  });
}

bool may_have_multiple_zero(const Expr& e, const Expr& x) {
  if (e.weight() > kHeaviestRadicand) return true;
  const Expr above = numerator_and_denominator(e).first;
  const Expr slope = derivative(above, x);
  return !slope.known(kNonzero) && (!is_rational_function(e, x) || contains(polynomial_gcd(above, slope), x));
}

// Such a series holds a power of 1 - u, which may be a root that divides.
bool may_touch_one(const Expr& series, const Expr& x) {
  if (!series.is_among("hyper appell_f1") || !has_branches(series)) return false;
  return std::ranges::any_of(series.args(), [&x](const Expr& u) {
    return contains(u, x) && (is_rational_function(u, x) || has_call(u, kCircular | kHyperbolic)) &&
           may_have_multiple_zero(1 - u, x);
  });
}

// A root is real on both sides of a zero or a pole only if that is a multiple one, or another root shares it.
bool may_be_zero_over_zero(const Expr& product, const Expr& x) {
  const auto varies = [&x](const Expr& e) { return contains(e, x); };
  if (std::ranges::count_if(product.args(), varies) < 2) return false;
  if (any_part(product, [&x](const Expr& e) { return may_touch_one(e, x); })) return true;
  std::set<Expr> radicands;
  bool divides = any_part(product, [&](const Expr& e) { return e.is_among(kWavesWithPoles) && varies(e); });
  for (const Expr& part : parts_where(product, [](const Expr& e) { return e.is(Kind::pow) || e.is_call("abs"); })) {
    const bool has_pole = may_have_pole(part[0], x);
    if (!varies(part[0]) || (part[0].known(kNonzero) && !has_pole)) continue;
    if (part.is_call("abs")) {
      radicands.insert(part[0] * part[0]);
      continue;
    }
    divides = divides || !part[1].known(kPositive);
    if (part[1].known(kInteger)) continue;
    const auto [above, below] = has_pole ? numerator_and_denominator(part[0]) : std::pair(part[0], Expr(1));
    radicands.insert(above * below);
  }
  return divides && !radicands.empty() && may_have_multiple_zero(mul(Exprs(radicands.begin(), radicands.end())), x);
}

// Not where a root below vanishes, which is the edge of the domain.
bool may_pass_through_infinity(const Expr& e, const Expr& x) {
  return std::ranges::any_of(terms_of(e), [&x](const Expr& term) {
    return std::ranges::any_of(factors_of(term), [&x](const Expr& factor) {
      const auto [base, exponent] = base_and_exponent(factor);
      if (!exponent.is_integer() || !contains(base, x)) return false;
      if (exponent.value() < 0) return !base.known(kNonzero);
      return base.is_among(kWavesWithPoles) || (base.is(Kind::add) && may_pass_through_infinity(base, x));
    });
  });
}

// Beside a factor such as abs(u)^(2/3)/u^(2/3), a root is used where it is complex, and can carry a function over its
// cut.
bool has_inverse_of_higher_root(const Expr& e, const Expr& x) {
  const auto is_higher_root = [&x](const Expr& p) {
    return p.is(Kind::pow) && p[1].is_number() && p[1].value().get_den() > 2 && contains(p[0], x) &&
           !p[0].known(kNonnegative);
  };
  return any_part(e,
                  [&](const Expr& part) { return part.is_among("atan atanh log") && any_part(part, is_higher_root); });
}

// Each is a place for all values of the parameters, or else the list is not complete.
Solutions places_of_steps(const Expr& e, const Expr& x, const Scope& scope) {
  Solutions places;
  for (const Expr& part : critical_parts(stepping_parts(e, x), x)) {
    const ZeroSet own = zeros_of(part, x, {}, scope);
    places.complete = places.complete && own.complete && own.ranges.empty() && own.conditions.empty();
    for (const RealZero& zero : own.zeros) {
      const auto is_same = [&](const Expr& other) { return is_zero(other - zero.value, scope) == Truth::yes; };
      if (!zero.needs.empty() || zero.value.has_decimals()) {
        places.complete = false;
      } else if (std::ranges::none_of(places.values, is_same)) {
        places.values.push_back(zero.value);
      }
    }
  }
  return places;
}

// It is 0 at a pole, which nobody takes for a place where the formula holds.
std::optional<Expr> size_of_step(const Expr& e, const Expr& x, const Expr& place, const Scope& scope) {
  const Exprs terms = terms_of(e);
  Exprs stepping;
  // Those that change elsewhere for most values of the parameters would split the limit into cases.
  std::ranges::copy_if(terms, std::back_inserter(stepping), [&](const Expr& term) {
    if (has_call(term, kLogarithmicAtZero)) return true;
    return std::ranges::any_of(critical_parts(stepping_parts(term, x), x), [&](const Expr& part) {
      return !unless_refused([&] { return is_zero(substitute(part, x, place), scope) == Truth::no; }) ||
             contains(place, period_count());
    });
  });
  // The other terms may cancel a pole of these.
  for (const Expr& sum : stepping.size() < terms.size() ? Exprs{add(stepping), e} : Exprs{e}) {
    const std::optional<Expr> after = plain_limit(sum, {x, place, 1}, scope);
    const std::optional<Expr> before = after ? plain_limit(sum, {x, place, -1}, scope) : std::nullopt;
    if (!after || !before) return std::nullopt;
    if (!after->has_infinity() && !before->has_infinity()) return tidy(*after - *before);
  }
  return 0;
}

}  // namespace

Expr stepping_parts(const Expr& e, const Expr& x) {
  const auto is_logarithmic = [&x](const Expr& part) {
    return part.is_among(kLogarithmicAtZero) && contains(part, x) && !part.args().back().known(kNonnegative);
  };
  Exprs parts = parts_where(e, [&x](const Expr& part) {
    if (!contains(part, x)) return false;
    if (part.is(Kind::mul)) return may_be_zero_over_zero(part, x);
    if (part.is_call("atanh")) return may_pass_through_infinity(part[0], x);
    if (part.is_call("acoth")) return may_pass_through_infinity(1 / part[0], x);
    return part.is_among(kSteps | "mod acot atan2") ||
           (part.is_among(kMayLevelOff) && may_have_pole(part.args().back(), x));
  });
  for (const Expr& part : has_call(e, "log Ei") ? parts_where(e, is_logarithmic) : Exprs())
    parts.push_back(call("sign", {part.args().back()}));
  for (const Expr& side : sides_of_cuts(e, x)) parts.push_back(call("sign", {side}));
  return list(parts);
}

std::optional<Expr> Jumps::example(const Scope& scope) const {
  for (const long count : {0, 1, -1}) {
    for (size_t i = 0; i < places.size(); ++i) {
      const auto member = unless_refused([&] {
        return std::optional(substitute(list({places[i], sizes[i]}), period_count(), count));
      });
      if (member && is_zero((*member)[1], scope) == Truth::no) return (*member)[0];
    }
  }
  return std::nullopt;
}

Jumps jumps_of(const Expr& e, const Expr& x, const Scope& scope, Effort effort) {
  const Expr in_floors = with_remainders_as_floors(e);
  const Expr stepping = stepping_parts(in_floors, x);
  if (stepping.size() == 0) return {};
  const std::optional<Expr> found = attempt(effort, [&]() -> std::optional<Expr> {
    const Expr t = fresh_symbol();  // What is assumed of x must not decide the sign on one side.
    const Expr formula = substitute(in_floors, x, t);
    const Solutions places = places_of_steps(formula, t, scope);
    const auto is_quotient = [](const Expr& part) { return part.is(Kind::mul); };
    bool complete =
        places.complete && !(std::ranges::any_of(stepping.args(), is_quotient) && has_inverse_of_higher_root(e, x));
    Exprs steps;
    for (const Expr& place : places.values) {
      const auto size = unless_refused([&] { return size_of_step(formula, t, place, scope); });
      const Truth vanishes = size ? is_zero(*size, scope) : Truth::unknown;
      complete = complete && vanishes != Truth::unknown;
      if (size && vanishes == Truth::no) steps.push_back(list({place, *size}));
    }
    return list({list(steps), boolean(complete)});
  });
  if (!found) return {.complete = false};
  const Exprs& steps = (*found)[0].args();
  return {mapped(steps, [](const Expr& step) { return step[0]; }),
          mapped(steps, [](const Expr& step) { return step[1]; }), (*found)[1] == boolean(true)};
}

Expr made_continuous(const Expr& antiderivative, const Expr& f, const Expr& x, const Scope& scope) {
  if (!has_call(antiderivative, kSteps) || !has_call(f, kSteps | "abs min max")) return antiderivative;
  const Jumps jumps = jumps_of(antiderivative, x, scope);
  if (!jumps.complete || contains(list(jumps.places), period_count())) return antiderivative;
  Exprs terms = {antiderivative};
  for (size_t i = 0; i < jumps.places.size(); ++i)
    terms.push_back(-jumps.sizes[i] * call("heaviside", {x - jumps.places[i]}));
  return add(terms);
}

}  // namespace reckon
