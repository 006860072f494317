// The second route to a definite integral. For a value it is quadrature. A divergence that was derived from the
// integrand's expansion is compared with the limits of an antiderivative, since no finite value could bear it out.
#include "math/areas/integrals/antiderivative_limits.h"
#include "math/areas/integrals/divergence.h"
#include "math/areas/integrals/instances.h"
#include "math/areas/integrals/numerical.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"

namespace reckon {
namespace {

// It has no parameters.
Check check_divergence(const Integral& integral, const Predicate& is_claimed, const Scope& scope) {
  const std::optional<Divergence> derived = derived_divergence(integral, scope);
  if (derived && (derived == Divergence::none || !is_claimed(outcome_of(*derived)))) return refuted();
  const std::optional<Evaluated> limits = within(kBrief, [&] {
    CasePremises premises(scope);
    return FundamentalTheorem(FundamentalTheorem::Reach::textbook)(along_real_line(integral), premises);
  });
  if (limits && !is_claimed(limits->value)) return refuted();
  if (derived && limits) return tested("the integrand's expansion and the limits of an antiderivative agree");
  return unchecked("it was derived, and no finite value can confirm a divergence");
}

Check check_constant(const Integral& integral, const Expr& value, const Scope& scope) {
  if (is_infinite(value))
    return check_divergence(
        integral, [&value](const Expr& e) { return e == value; }, scope);
  if (const auto check = check_by_quadrature(integral, value, scope)) return *check;
  const bool diverges = derived_divergence(integral, scope).value_or(Divergence::none) != Divergence::none;
  return diverges ? refuted() : unchecked("quadrature did not converge");
}

std::optional<Expr> by_power_rule(const Integral& integral) {
  const auto& [f, x, low, high] = integral;
  const auto c = low.has_infinity() || high.has_infinity() ? std::nullopt : coefficients(f, x);
  if (!c) return std::nullopt;
  Exprs terms;
  for (long k = 1; k <= std::ssize(*c); ++k) terms.push_back((*c)[k - 1] * (pow(high, k) - pow(low, k)) / k);
  return add(terms);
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
  const Expr own = fresh_symbol(integral.range().signed_variable().facts());  // The bounds may use the variable's name.
  return test_instances(list({substitute(f, x, own), low, high}), value, {own}, scope,
                        [&](const Expr& question, const Expr& claimed) {
                          return check_constant({question[0], own, question[1], question[2]}, claimed, scope);
                        });
}

Check check_no_value(const Integral& integral, const Scope& scope) {
  const auto& [f, x, low, high] = integral;
  const auto is_none = [](const Expr& outcome) { return outcome.is(Kind::text); };
  // A reply shows no status for a failure, and gives none that is unchecked. So the derivation alone may pass here.
  return test_instances(list({f, low, high}), 0, {x}, scope, [&](const Expr& question, const Expr& /*value*/) {
    const Integral instance{question[0], integral.x, question[1], question[2]};
    Check check = check_divergence(instance, is_none, scope);
    const bool stands_alone = check.status == Agreement::unchecked && derived_divergence(instance, scope);
    return stands_alone ? tested("the integrand's expansion shows it") : check;
  });
}

}  // namespace reckon
