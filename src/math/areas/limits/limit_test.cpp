// The second routes for a limit: values on the way to the point, and Giac. Either can agree. Neither can refute alone,
// since a function may turn beyond any value and Giac errs, so an answer is withheld only if they agree on another.
#include "math/areas/limits/questions.h"

#include "math/areas/limits/path.h"
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"
#include "math/evidence/zero.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"

namespace reckon {
namespace {

std::optional<Expr> giac_limit(const Expr& f, const Approach& approach) {
  Exprs args = {f, approach.x, approach.point};
  if (!is_infinite(approach.point)) args.emplace_back(approach.side);
  const auto value = ask_giac(kBrief, "limit", args, {approach.x});
  if (!value || contains(*value, Expr::constant("undefined")) || (value->has_infinity() && !is_infinite(*value)))
    return std::nullopt;
  return tidy(*value);
}

Check by_values(const Expr& f, const Approach& approach, const Expr& value) {
  return within(kBrief, [&] { return values_lead_to(f, approach, value); });
}

Check by_second_routes(const Expr& f, const Approach& approach, const Expr& value) {
  Check check = by_values(f, approach, value);
  if (check.passed()) return check;
  if (const std::optional<Expr> other = giac_limit(f, approach)) {
    if (check_same(*other, value, "", {}).passed()) return tested("Giac finds the same limit");
    if (by_values(f, approach, *other).passed()) return refuted();
  }
  return unchecked("it is derived by asymptotic expansion, and values on the way do not come close enough to test it");
}

// For one choice of the parameters, from each side that counts.
Check test_case(const LimitQuestion& q, const Case& own, const Expr& value) {
  const auto samples = sample_values(symbols_except(list({q.f, q.point}), q.x), 1, q.scope.assuming(own.conditions));
  if (samples.empty())
    return unchecked("it is derived by asymptotic expansion, and no values of the parameters were found to test it");
  const std::vector<Approach> sides = q.sides();
  std::optional<Check> check;
  for (size_t i = 0; i < sides.size(); ++i) {
    if (i + 1 < own.outcome.size() && own.outcome[i + 1] == boolean(false)) continue;
    const Check side = unless_refused([&] {
      const Approach approach{sides[i].x, substitute(q.point, samples[0]), sides[i].side};
      return by_second_routes(substitute(q.f, samples[0]), approach, substitute(value, samples[0]));
    });
    check = check ? weaker(*check, side) : side;
  }
  return check.value_or(refuted());
}

}  // namespace

bool is_as_derived(const Candidate& answer, const Candidate& derived, const Scope& scope) {
  if (!answer.has_value() || !derived.has_value()) return answer.has_value() == derived.has_value();
  return answer.conditions == derived.conditions && check_same(answer.value, derived.value, "", scope).is_exact;
}

Check test_limit(const LimitQuestion& q, const Candidate& answer) {
  const std::optional<Candidate> derived = by_expansion(q);
  if (!derived || !is_as_derived(answer, *derived, q.scope)) return refuted();
  if (!answer.has_value()) return exactly("its expansion shows two limit points");
  const auto is_claimed = [&answer](const Case& each) {
    if (each.outcome == no_outcome()) return false;
    const Expr& value = each.outcome[0];
    return answer.value == value || (answer.value.is_call("piecewise") && is_scalar(value) && !is_infinite(value));
  };
  std::optional<Check> check;
  for (const Case& each : q.cases()) {
    if (!is_claimed(each) || (check && !is_generic(each))) continue;
    const Check own = test_case(q, each, each.outcome[0]);
    check = check ? weaker(*check, own) : own;
  }
  return check.value_or(refuted());
}

}  // namespace reckon
