// The second route for a limit: values on the way to the point, for values of the parameters in each of their regions.
#include "math/areas/limits/limit.h"

#include "math/areas/limits/path.h"
#include "math/areas/limits/subsequences.h"
#include "math/arith/attempt.h"
#include "math/evidence/regions.h"
#include "math/evidence/sampling.h"

namespace reckon {

Substitution sample_of_parameters(const Expr& f, const Approach& approach, const Scope& scope) {
  const auto samples = sample_values(symbols_except(list({f, approach.point}), approach.x), 1, scope);
  return samples.empty() ? Substitution() : samples[0];
}

Check check_limit(const Expr& f, const Approach& approach, const Expr& value, const Scope& scope) {
  if (!is_scalar(value) || contains(value, approach.x)) return refuted();
  // It may also hinge on what is left of a factor at the point.
  Exprs hinges = {value};
  for (const Expr& factor : is_infinite(approach.point) ? Exprs() : factors_of(f)) {
    if (symbols_except(factor, approach.x).empty()) continue;
    hinges.push_back(unless_refused([&] {
      return Expr::raw(Kind::call, {substitute(base_and_exponent(factor).first, approach.x, approach.point)}, "abs");
    }));
  }
  return for_regions(list({f, approach.point}), approach.x, list(hinges), scope, [&](const Substitution& sample) {
    const Check check = Path(f, approach, sample).leads_to(value);
    return check.passed() && strays_on_a_subsequence(f, approach, value, sample, scope) ? refuted() : check;
  });
}

bool seems_to_oscillate(const Expr& f, const Approach& approach, const Scope& scope) {
  const Substitution sample = sample_of_parameters(f, approach, scope);
  const Path path(f, approach, sample);
  if (path.keeps_turning()) return true;
  const std::optional<Expr> usual = path.guessed_limit();
  return usual && strays_on_a_subsequence(f, approach, *usual, sample, scope);
}

}  // namespace reckon
