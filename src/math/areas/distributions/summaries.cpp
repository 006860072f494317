#include "math/areas/distributions/summaries.h"

#include "math/areas/distributions/mean_tests.h"
#include "math/areas/distributions/moments.h"
#include "math/areas/distributions/parameters.h"
#include "math/areas/distributions/probabilities.h"

#include "math/evidence/zero.h"
#include "math/kernel/signs.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// The table's formula for the moment of this order holds where this is positive.
Truth has_moment(const Distribution& d, long order, Exprs& conditions, const Scope& scope) {
  if (d.family().orders_below.empty()) return Truth::yes;
  const Expr room = d.at(d.family().orders_below) - order;
  if (const std::optional<int> sign = sign_of(room, scope)) return truth_of(*sign > 0);
  if ((proved_facts(room, scope) & kNonpositive) == kNonpositive) return Truth::no;
  if (!room.has_symbols()) fail(Fault::unable, "Cannot tell whether it exists. Simplify the parameters.");
  conditions = {chance::comparison_with_zero(room, true)};
  return Truth::unknown;
}

// What the parameters must meet lets a root be taken: sqrt((b - a)^2) is b - a.
Expr root_of_variance(const Expr& variance, const Distribution& d) {
  const chance::RequiredFacts facts(d.requirements());
  const Expr root = facts.hidden_in(sqrt(facts.shown_in(variance)));
  return rewrite_up(root, [&d](const Expr& e) {
    for (const Expr& needed : e.is_call("abs") ? d.requirements() : Exprs()) {
      if (needed.is_call(">") && abs(needed[0]) == e) return needed[0];
    }
    return e;
  });
}

}  // namespace

Candidate find_summary(Summary which, const Distribution& d, const Scope& scope) {
  if (which == Summary::median) return find_quantile(d, rational(1, 2), scope);
  Exprs conditions;
  const bool has_two_tails = is_infinite(d.low());
  const bool has_mean = has_moment(d, 1, conditions, scope) != Truth::no;
  Candidate answer(infinity());
  if (!has_mean && has_two_tails) {
    answer = Candidate::no_value(fmt::format(
        "{} has no mean, and so no variance: both of its tails are too heavy. It has a median.", quote(d.written())));
  } else if (which == Summary::mean) {
    if (has_mean) answer.value = d.at(d.family().mean);
  } else if (has_moment(d, 2, conditions, scope) != Truth::no) {
    const Expr variance = chance::variance_of(d);
    answer.value = which == Summary::variance ? variance : root_of_variance(variance, d);
  }
  answer.conditions = conditions;
  answer.tacit_conditions = d.requirements();
  // Only this formula divides by something that the parameters may make 0.
  if (d.written().is_named("hypergeometric") && which != Summary::mean && d.written()[0].has_symbols())
    answer.conditions.push_back(relation(">", d.written()[0], 1));
  return answer;
}

Check test_summary(Summary which, const Distribution& d, const Candidate& answer, const Scope& scope) {
  if (which == Summary::median) return test_quantile(d, rational(1, 2), answer, scope);
  const chance::Variable x(d);
  chance::MeanClaim claim{x.symbol, {x}, answer.has_value() ? answer.value : chance::no_mean()};
  if (which != Summary::mean && answer.has_value()) {
    if (!is_scalar(answer.value) || answer.value.known(kNegative)) return refuted();
    // Were the centre wrong, the mean square about it would be more than the variance.
    const auto centre = is_infinite(answer.value) ? std::nullopt : chance::by_moments(x.symbol, {x}, scope);
    claim.f = pow(x.symbol - (centre ? centre->value : 0), 2);
    if (which == Summary::deviation) claim.value = pow(answer.value, 2);
  }
  return chance::test_mean(claim, answer, scope, std::identity());
}

}  // namespace reckon
