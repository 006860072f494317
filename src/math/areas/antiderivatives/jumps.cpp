#include "math/areas/antiderivatives/jumps.h"

#include "base/text.h"
#include "math/areas/solving/equation.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/evidence/sampling.h"
#include "math/methods/simplify.h"

namespace reckon {
namespace {

Expr step_functions_of(const Expr& e, const Heads& names) {
  return list(parts_where(e, [names](const Expr& part) { return part.has_symbols() && part.is_among(names); }));
}

Substitution some_parameters(const Expr& e, const Expr& x, const Scope& scope) {
  const std::vector<Substitution> samples = sample_values(symbols_except(e, x), 1, scope);
  return samples.empty() ? Substitution() : samples[0];
}

// Where a step function changes between two points of a grid, by bisection. It needs no equation to be solved.
Exprs scanned_steps(const Expr& e, const Expr& x) {
  const Precision working(160);
  Exprs places;
  for (const Expr& step : parts_where(e, [](const Expr& p) { return p.is_among("sign heaviside floor ceil"); })) {
    const auto differs = [&](const Ball& a, const Ball& b) {
      const Ball change = enclose(step, {{x, a}}) - enclose(step, {{x, b}});
      return change.finite() && change.log_size() > -2;
    };
    for (int k = 0, found = 0; k < 200 && found < 4; ++k) {
      Ball low(0.013 + 0.247 * (k % 2 == 0 ? k / 2 : -(k + 1) / 2));
      Ball high = (low + Ball(0.247)).middle();
      if (!differs(low, high)) continue;
      for (int halving = 0; halving < 90; ++halving) {
        const Ball middle = ((low + high) / 2).middle();
        (differs(low, middle) ? high : low) = middle;
      }
      places.emplace_back(low.to_rational());
      ++found;
    }
  }
  return places;
}

}  // namespace

std::optional<Expr> first_jump(const Expr& e, const Expr& x, const Scope& scope) {
  if (!has_call(e, kSteps) && !(has_call(e, "atan") && has_call(e, "tan"))) return std::nullopt;
  return attempt(kBrief, [&]() -> std::optional<Expr> {
    const Expr instance = substitute(e, some_parameters(e, x, scope));
    const Expr plain = Expr::symbol(x.name());
    Exprs places =
        break_points(substitute(step_functions_of(instance, kSteps | "tan"), x, plain), plain, -50, 50, scope).values;
    if (places.empty()) places = scanned_steps(instance, x);
    std::ranges::stable_sort(places, {}, [](const Expr& place) { return std::abs(to_double(place) - 0.01); });
    const Precision working(512);
    for (const Expr& place : places) {
      const auto at = [&](int side) {
        return enclose(instance, {{x, enclose(place).middle() + side * Ball::power_of_two(-80)}});
      };
      const Ball step = at(1) - at(-1);
      if (step.finite() && step.log_size() > -30 && at(1).log_size() < 35) return place;
    }
    return std::nullopt;
  });
}

Expr made_continuous(const Expr& antiderivative, const Expr& f, const Expr& x, const Scope& scope) {
  if (!has_call(antiderivative, kSteps) || !has_call(f, kSteps | "abs min max")) return antiderivative;
  const Solutions places = break_points(step_functions_of(antiderivative, kSteps), x, -infinity(), infinity(), scope);
  Exprs terms = {antiderivative};
  for (const Expr& place : places.complete && !list(places.values).has_decimals() ? places.values : Exprs()) {
    const auto value_from = [&](int side) {
      Substitution near = some_parameters(antiderivative, x, scope);
      near[x] = substitute(place, near) + side * pow(2, -100);
      return substitute(smooth_around(antiderivative, x, near), x, place);
    };
    const Expr jump = unless_refused([&] { return std::optional(tidy(value_from(1) - value_from(-1))); }).value_or(0);
    terms.push_back(-jump * call("heaviside", {x - place}));
  }
  return add(terms);
}

}  // namespace reckon
