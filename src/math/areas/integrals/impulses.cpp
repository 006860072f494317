// dirac(g(x)) is the sum of dirac(x - r)/abs(g'(r)) over the zeros r of g, if those are simple. A factor that is smooth
// at r counts only by its Taylor polynomial there, by Leibniz's rule.
#include "math/areas/integrals/impulses.h"

#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/integration.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/evidence/stand_ins.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"
#include "math/term/functions.h"
#include "math/term/print.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

constexpr long kBitsOfStep = 128;         // Of a difference quotient, whose error is at most of that order.
constexpr long kBitsOfQuotient = 88;      // What is trusted of it. The rest leaves room for steep factors.
constexpr long kBitsOfZero = 104;         // A quotient below this may stand for 0.
constexpr size_t kSamplesOfImpulses = 6;  // A parameter may put an impulse inside the range or outside it.

bool has_impulse_in(const Expr& e, const Expr& x) {
  return any_part(e, [&x](const Expr& part) { return is_impulse(part) && contains(part, x); });
}

Exprs zeros_of_argument(const Expr& g, const Integral& integral, const Scope& scope) {
  const auto& [f, x, low, high] = integral;
  if (const auto line = slope_and_offset(g, x)) return {expand(-line->second / line->first)};
  const bool has_parameters = !symbols_except(g, x).empty();
  Solutions found{{}, false};
  if (has_parameters && is_polynomial(g, x)) {
    found.complete = true;
    for (const Root& root : polynomial_roots(g, x, scope)) {
      const auto parts = real_and_imaginary(root.value);
      if (!parts || !parts->second.known(kNonzero)) found.values.push_back(root.value);
    }
  } else if (!has_parameters && !has_opaque_part(g)) {
    const bool is_known = !list({low, high}).has_symbols();
    found = real_zeros(g, x, is_known ? call("min", {low, high}) : -infinity(),
                       is_known ? call("max", {low, high}) : infinity(), scope);
  }
  const auto is_place = [](const Expr& r) { return r.known(kReal) && !contains(r, period_count()); };
  if (!found.complete || !std::ranges::all_of(found.values, is_place))
    fail(Fault::unable, "The real zeros of {}, inside dirac, could not be listed. Try 'assume', or a finite range.",
         quote(g));
  return found.values;
}

int side_of_end(const Expr& end, const Expr& place, const Scope& scope) {
  return sign_of(is_infinite(end) ? end : end - place, scope).value_or(0);
}

class Sifter {
 public:
  Sifter(const Expr& x, const Expr& place, const Scope& scope, Exprs& conditions)
      : x_(x), place_(place), scope_(scope), conditions_(conditions) {}

  // By order.
  Exprs weights_of(const ImpulsiveTerm& term) {
    const auto& [factor, argument, order] = term;
    if (order > 0 && !slope_and_offset(argument, x_))
      fail(Fault::unable, "A derivative of dirac needs an argument that is linear in {}.", quote(x_));
    need_smooth(argument, true);
    need_smooth(factor, order > 0);
    const Expr slope = at_place(derivative(argument, x_));
    need_nonzero(slope, "dirac is not defined where its argument has a multiple zero, as at");
    const std::optional<int> sign = sign_of(slope, scope_);
    const Expr scale = (sign ? *sign * slope : abs(slope)) * pow(slope, order);
    Exprs weights(order + 1);
    Expr rate = factor;
    for (long k = 0; k <= order; ++k) {
      if (k > 0) rate = derivative(rate, x_);
      weights[order - k] = pow(-1, k) * call("binomial", {order, k}) * at_place(rate) / scale;
    }
    return weights;
  }

 private:
  Expr at_place(const Expr& e) const { return substitute(e, x_, place_); }

  void need_nonzero(const Expr& e, std::string_view otherwise) {
    if (e.known(kNonzero)) return;
    const Truth zero = is_zero(e, scope_);
    if (zero == Truth::yes || (!e.has_symbols() && zero != Truth::no))
      fail(Fault::unable, "{} {} = {}.", otherwise, quote(x_), quote(place_));
    for (const Expr& factor : denominator_factors(1 / e)) {
      if (!factor.known(kNonzero) && !is_plainly_implied(nonzero(factor), scope_))
        conditions_.push_back(nonzero(factor));
    }
  }

  // With no derivative to be taken, a corner does no harm. So there it gives way to a line with the same value.
  void need_smooth(const Expr& f, bool has_derivative) {
    constexpr std::string_view kRough = "dirac is multiplied by a term with a jump, a corner or a pole at";
    Exprs parts;
    const Expr smooth = rewrite_up(f, [&](const Expr& e) {
      if (has_derivative || !e.is_among("abs min max") || !contains(e, x_)) return e;
      parts.insert(parts.end(), e.args().begin(), e.args().end());
      const auto value = unless_refused([&] { return std::optional(at_place(e)); });
      return value ? *value + x_ - place_ : e;
    });
    parts.push_back(smooth);
    for (const Expr& hinge :
         Scope{critical_parts(list(parts), x_)}.assuming(sides_of_cuts(list(parts), x_)).assumptions) {
      const Expr value = unless_refused([&] { return std::optional(at_place(hinge)); }).value_or(0);
      // As the parameters vary, the derivative of a jump would be an impulse in them.
      need_nonzero(has_derivative && value.has_symbols() && has_call(f, kKinks) ? 0 : value, kRough);
    }
  }

  const Expr& x_;
  const Expr& place_;
  const Scope& scope_;
  Exprs& conditions_;
};

std::optional<Expr> place_of_step(const Expr& step, const Expr& x) {
  const auto line = step.is_call("heaviside") || is_impulse(step) ? slope_and_offset(step[0], x) : std::nullopt;
  return line ? std::optional(expand(-line->second / line->first)) : std::nullopt;
}

Ball share_at(const ImpulsiveTerm& term, const Expr& x, const Expr& place) {
  const Ball step = Ball::power_of_two(-kBitsOfStep);
  const Ball middle = enclose(place);
  const auto at = [&](const Expr& e, long steps) { return enclose(e, {{x, middle + Ball(steps) * step}}); };
  const Ball slope = (at(term.argument, 1) - at(term.argument, -1)) / (2 * step);
  if (slope.may_be_zero() || !at(term.argument, 0).may_be_zero()) return Ball::unknown();
  Ball quotient = term.order == 0 ? (at(term.factor, 1) + at(term.factor, -1)) / 2 : 0;
  Ball divisor = slope.positive() ? slope : -slope;
  for (long k = 0; term.order > 0 && k <= term.order; ++k) {
    quotient = quotient + enclose(pow(-1, k) * call("binomial", {term.order, k})) * at(term.factor, 2 * k - term.order);
    if (k > 0) divisor = divisor * 2 * step * slope;
  }
  const Ball share = quotient / divisor;
  return share.widened(share * Ball::power_of_two(-kBitsOfQuotient)).widened(Ball::power_of_two(-kBitsOfZero));
}

}  // namespace

Signal::Signal(const Expr& f, const Expr& x) {
  const auto is_impulsive = [&x](const Expr& e) { return has_impulse_in(e, x); };
  if (!is_impulsive(f)) {
    regular = f;
  } else if (is_impulse(f)) {
    impulsive.push_back({1, f[0], order_of_impulse(f)});
  } else if (f.is(Kind::add)) {
    for (const Expr& term : f.args()) {
      const Signal own(term, x);
      regular = regular + own.regular;
      impulsive.insert(impulsive.end(), own.impulsive.begin(), own.impulsive.end());
    }
  } else if (f.is(Kind::mul) && std::ranges::count_if(f.args(), is_impulsive) == 1) {
    *this = Signal(*std::ranges::find_if(f.args(), is_impulsive), x);
    Exprs others = f.args();
    std::erase_if(others, is_impulsive);
    regular = regular * mul(others);
    for (ImpulsiveTerm& term : impulsive) term.factor = term.factor * mul(others);
  } else {
    fail(Fault::unable, "dirac may only be added, and multiplied by a term with no dirac in {}. That fails in {}.",
         quote(x), quote(f));
  }
}

std::vector<Impulse> impulses_of(const Integral& integral, const Scope& scope, Exprs& conditions) {
  std::map<std::pair<Expr, long>, Exprs> shares;
  for (const ImpulsiveTerm& term : Signal(integral.f, integral.x).impulsive) {
    for (const Expr& place : zeros_of_argument(term.argument, integral, scope)) {
      if (side_of_end(integral.low, place, scope) * side_of_end(integral.high, place, scope) > 0) continue;
      const Exprs weights = Sifter(integral.x, place, scope, conditions).weights_of(term);
      for (long order = 0; order < std::ssize(weights); ++order) shares[{place, order}].push_back(weights[order]);
    }
  }
  std::vector<Impulse> impulses;
  for (const auto& [where, weights] : shares) {
    if (const Expr weight = tidy(add(weights)); weight != 0) impulses.push_back({weight, where.first, where.second});
  }
  return impulses;
}

Expr beside_place(const Expr& f, const Expr& x, const Expr& place, int side) {
  return rewrite_down(f, [&](const Expr& e) -> std::optional<Expr> {
    if (place_of_step(e, x) != place) return std::nullopt;
    return is_impulse(e) ? 0 : call("heaviside", {side * derivative(e[0], x)});
  });
}

Expr generalised_derivative(const Expr& f, const Expr& x) {
  std::set<Expr> places;
  for (const Expr& step : parts_where(f, [](const Expr& e) { return e.is_call("heaviside"); })) {
    if (const std::optional<Expr> place = place_of_step(step, x)) places.insert(*place);
  }
  Exprs terms = {derivative(f, x)};
  for (const Expr& place : places) {
    const Expr jump = beside_place(f, x, place, 1) - beside_place(f, x, place, -1);
    terms.push_back(expand(substitute(jump, x, place)) * impulse(x - place));
  }
  return add(terms);
}

Ball integral_of_impulses(const Integral& integral, Ends ends) {
  const auto& [f, x, low, high] = integral;
  Ball total;
  for (const ImpulsiveTerm& term : Signal(f, x).impulsive) {
    const Precision working(kBitsOfStep * (term.order + 3));
    for (const Expr& place : zeros_of_argument(term.argument, integral, {})) {
      const int halves = side_of_end(high, place, {}) - side_of_end(low, place, {});
      const long parts = ends == Ends::count_whole ? std::abs(halves) : 2;
      if (halves != 0) total = total + Ball(halves) * share_at(term, x, place) / parts;
    }
  }
  return total;
}

Check check_impulses(const Integral& integral, const Expr& value, const Scope& scope, Ends ends) {
  if (!is_scalar(value) || value.has_infinity()) return refuted();
  const Expr x = fresh_symbol();
  const Expr all =
      with_stand_ins(list({substitute(integral.f, integral.x, x), integral.low, integral.high, value}), {});
  return for_samples(symbols_except(all, x), kSamplesOfImpulses, scope, [&](const Substitution& sample) {
    const Precision working(2 * kBitsOfStep);
    const std::optional<Ball> gap = unless_refused([&] {
      const Expr own = substitute(all, sample);
      return std::optional(integral_of_impulses({own[0], x, own[1], own[2]}, ends) - enclose(own[3]));
    });
    if (!gap || !gap->finite()) return unchecked("the factors of the impulses could not be evaluated");
    return tested_if(gap->may_be_zero(), "values next to each impulse give the same 25 digits");
  });
}

Check check_vanishing(const Expr& f, const Expr& x, const Scope& scope) {
  const Expr regular = Signal(f, x).regular;
  const Check between = is_zero(regular, scope) == Truth::yes ? exactly("") : test_on_stand_ins(regular, 0, scope);
  if (!between.passed()) return between;
  // A wave neither dies away nor overflows at a far impulse, and each of its derivatives differs.
  return check_impulses({f * exp(imaginary_unit() * rational(7, 9) * x), x, -infinity(), infinity()}, 0, scope);
}

}  // namespace reckon
