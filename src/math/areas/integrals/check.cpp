// The second route to a definite integral: quadrature for a value, and values near its ends for a divergence.
#include "math/areas/integrals/definite.h"
#include "math/areas/integrals/divergence.h"
#include "math/areas/integrals/numerical.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/regions.h"
#include "math/evidence/zero.h"

namespace reckon {
namespace {

Check check_infinite_value(const Integral& integral, const Expr& value, const Scope& scope) {
  const Divergence seen = sampled_divergence(integral, scope);
  if (seen != Divergence::none)
    return tested_if(seen == divergence_to(value), "values next to an end are too large for the integral to converge");
  return has_numerical_value(integral, scope) ? refuted() : unchecked("it diverges too slowly to confirm by numerics");
}

// A sample of the parameters that only looks divergent is refused too, since that just narrows the conditions.
Check check_constant(const Integral& integral, const Expr& value, bool is_sample, const Scope& scope) {
  if (is_infinite(value)) return check_infinite_value(integral, value, scope);
  if (const auto check = check_by_quadrature(integral, value, scope)) return *check;
  const Divergence found =
      is_sample ? sampled_divergence(integral, scope) : derived_divergence(integral, scope).value_or(Divergence::none);
  return found == Divergence::none ? unchecked("quadrature did not converge") : refuted();
}

std::optional<Expr> by_power_rule(const Integral& integral) {
  const auto& [f, x, low, high] = integral;
  const auto c = low.has_infinity() || high.has_infinity() ? std::nullopt : coefficients(f, x);
  if (!c) return std::nullopt;
  Exprs terms;
  for (long k = 1; k <= std::ssize(*c); ++k) terms.push_back((*c)[k - 1] * (pow(high, k) - pow(low, k)) / k);
  return add(terms);
}

// A pole that moves with a parameter may be inside the range for too few values to be sampled, so it is put there.
void keep_poles_outside(const Integral& integral, const std::function<Check(const Substitution&)>& test,
                        const Scope& scope, Exprs& conditions) {
  const auto& [f, x, low, high] = integral;
  const Exprs parameters = integral.parameters();
  if (parameters.empty() || list({low, high}).has_infinity()) return;
  const std::vector<Substitution> samples = sample_values(parameters, 1, scope.assuming(conditions));
  for (const Expr& part : samples.empty() ? Exprs() : critical_parts(f, x)) {
    const auto line = slope_and_offset(part, x);
    const Expr pole = line ? -line->second / line->first : 0;
    for (const Expr& parameter : symbols_of(pole)) {
      Substitution moved = samples[0];
      moved.erase(parameter);
      const auto shift = unless_refused(
          [&] { return slope_and_offset(substitute(pole - place_to_cut(low, high), moved), parameter); });
      if (!shift) continue;
      moved[parameter] = -shift->second / shift->first;
      if (!is_allowed(moved, scope.assuming(conditions)) || !test(moved).refuted()) continue;
      const bool rises = (high - low).known(kPositive);
      conditions.push_back(rises ? call("or", {relation("<", pole, low), relation(">", pole, high)})
                                 : relation(">", (pole - low) * (pole - high), 0));
    }
  }
}

}  // namespace

Expr place_to_cut(const Expr& low, const Expr& high) {
  const Expr share = rational(379, 1024);
  if (is_infinite(low) && is_infinite(high)) return share;
  if (is_infinite(low)) return place_to_cut(high, low);
  if (is_infinite(high)) return high == infinity() ? low + share : low - share;
  return low + share * (high - low);
}

Check check_definite(const Integral& integral, const Expr& value, const Scope& scope) {
  const auto& [f, x, low, high] = integral;
  if (!is_scalar(value) || (contains(value, x) && !contains(list({low, high}), x))) return refuted();
  if (const auto exact = value.has_decimals() ? std::nullopt : by_power_rule(integral))
    return check_same(*exact, value, "the power rule, term by term, gives it", scope);
  const Expr own = fresh_symbol();  // The bounds may use the variable's name.
  const Expr question = list({substitute(f, x, own), low, high});
  const auto test = [&](const Substitution& sample) {
    const auto put = unless_refused([&] { return std::optional(substitute(list({question, value}), sample)); });
    if (!put) return unchecked("it has no value there");
    const Expr& instance = (*put)[0];
    return check_constant({instance[0], own, instance[1], instance[2]}, (*put)[1], !sample.empty(), scope);
  };
  Check check = for_regions(question, own, value, scope, test);
  if (check.passed()) keep_poles_outside({question[0], own, low, high}, test, scope, check.conditions);
  return check;
}

Check check_no_value(const Integral& integral, const Scope& scope) {
  if (!integral.parameters().empty()) return refuted();
  const Divergence seen = sampled_divergence(integral, scope);
  return tested_if(seen == Divergence::both_ways || seen == Divergence::oscillating, "values next to its ends agree");
}

}  // namespace reckon
