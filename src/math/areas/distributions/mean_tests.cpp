#include "math/areas/distributions/mean_tests.h"

#include <cmath>

#include "math/areas/distributions/probabilities.h"
#include "math/areas/integrals/instances.h"
#include "math/arith/attempt.h"
#include "math/arith/decimal.h"
#include "math/evidence/sampling.h"
#include "math/methods/rounding.h"
#include "math/term/functions.h"

namespace reckon::chance {
namespace {

constexpr double kErrorsToRefute = 1e4;       // The error of a quadrature is only likely.
constexpr double kDeviationsToAgree = 5;      // A right answer lies beyond them once in a million.
constexpr double kLargestUnseenEvent = 1e-3;  // A narrow one can lie between all the nodes.

constexpr double kDigitsOfNestedQuadrature = 8;  // It has fewer, and may misjudge them.

using Route = std::optional<RoughMean> (*)(const Expr& f, const Variables& variables, const Resolver& resolve);

std::optional<RoughMean> estimate(Route route, const Expr& f, const MeanClaim& claim, const Resolver& resolve) {
  return within(kThorough, [&]() -> std::optional<RoughMean> {
    const std::optional<RoughMean> part = route(where(claim.given, f), claim.variables, resolve);
    if (!part || claim.given == boolean(true)) return part;
    const std::optional<RoughMean> whole = route(where(claim.given), claim.variables, resolve);
    if (!whole || whole->value == 0) return std::nullopt;
    const double size = part->size / whole->value;
    return RoughMean{part->value / whole->value, size, (part->error + size * whole->error) / whole->value};
  });
}

// An estimate that does not settle is no proof of divergence. It only fails to refute what was derived.
Check test_divergence(const MeanClaim& claim, const Resolver& resolve) {
  Check check = tested("it was derived, and quadrature does not settle either");
  for (const int sign : {1, -1}) {
    const auto part = estimate(by_quadrature, call("max", {sign * claim.f, 0}), claim, resolve);
    if (!part) return unchecked("there are too many variables for quadrature");
    const bool is_claimed_infinite = claim.value == no_mean() || claim.value == sign * infinity();
    const bool settles = part->has_settled() || (part->size == 0 && std::isfinite(part->error));
    if (settles && is_claimed_infinite) return refuted();
    if (!settles && !is_claimed_infinite) check = unchecked("quadrature did not settle for the finite part");
  }
  return check;
}

Check test_real_mean(const Expr& f, const Expr& value, const MeanClaim& claim, const Resolver& resolve) {
  const Ball ball = accurately([&value] { return enclose(value); }, bits_for(kUsualDigits));
  if (!ball.finite()) return unchecked("it has no value at the sample");
  const double ours = ball.to_double();
  const double own_error = std::exp2(ball.log_radius());
  const std::optional<RoughMean> rough = estimate(by_quadrature, f, claim, resolve);
  if (rough && rough->size == 0 && rough->error < kLargestUnseenEvent) {
    if (ball.may_be_zero()) return tested("sums and quadrature in doubles find nothing either");
    return std::abs(ours) < kLargestUnseenEvent ? unchecked("it is too small for quadrature to find") : refuted();
  }
  if (rough && rough->has_settled()) {
    const double gap = std::abs(ours - rough->value);
    const double allowed = rough->error + own_error;
    if (gap > kErrorsToRefute * allowed) return refuted();
    const double digits = std::min<double>(std::log10(rough->size / allowed), kUsualDigits);
    if (gap <= allowed)
      return tested(
          fmt::format("agrees with sums or quadrature of GSL's densities to {} digits", static_cast<int>(digits)));
    if (digits > kDigitsOfNestedQuadrature) return unchecked("quadrature comes near it, but not as near as it should");
  }
  const std::optional<RoughMean> drawn = estimate(by_simulation, f, claim, resolve);
  if (!drawn) return unchecked("neither quadrature nor simulation could estimate it");
  // Where quadrature did not settle, the tails may be too heavy for the draws to show.
  if (std::abs(ours - drawn->value) > kDeviationsToAgree * drawn->error + own_error)
    return rough && !rough->has_settled() ? unchecked("neither quadrature nor simulation settled") : refuted();
  return tested(
      fmt::format("agrees with {} simulated draws, whose standard error is {:.1g}", kSimulatedDraws, drawn->error));
}

Check test_instance(const MeanClaim& claim, const Resolver& resolve) {
  if (!is_finite(claim.value)) return test_divergence(claim, resolve);
  if (!contains(list({claim.f, claim.value}), imaginary_unit()))
    return test_real_mean(claim.f, claim.value, claim, resolve);
  const auto parts = real_and_imaginary(claim.f);
  if (!parts) return unchecked("its real and imaginary parts could not be told apart");
  const auto part_of_value = [&claim](const char* name) { return Expr::raw(Kind::call, {claim.value}, name); };
  return weaker(test_real_mean(parts->first, part_of_value("re"), claim, resolve),
                test_real_mean(parts->second, part_of_value("im"), claim, resolve));
}

}  // namespace

Check test_mean(const MeanClaim& claim, const Candidate& answer, const Scope& scope, const Resolver& resolve) {
  if (!is_scalar(claim.value) && claim.value != no_mean()) return refuted();
  Exprs symbols;
  Exprs parts = {claim.f, claim.given};
  Exprs requirements;
  for (const Variable& x : claim.variables) {
    symbols.push_back(x.symbol);
    parts.push_back(x.law.written());
    std::ranges::copy(x.law.requirements(), std::back_inserter(requirements));
  }
  const auto [stated, parameters] = sampled_parameters(list({list(parts), claim.value}), answer, scope);
  if (parameters.size() <= symbols.size() &&
      std::ranges::all_of(parameters, [&](const Expr& s) { return std::ranges::count(symbols, s) > 0; }))
    return test_instance(claim, resolve);
  Substitution with_facts;
  for (const Expr& s : parameters) with_facts[s] = s;
  const auto at_sample = [&](const Expr& question, const Expr& value) {
    const std::optional<Check> check = unless_refused([&] {
      MeanClaim instance{round_constants(question[0]), claim.variables, round_constants(value), question[1]};
      for (size_t i = 0; i < symbols.size(); ++i) instance.variables[i].law = Distribution(question[i + 2], scope);
      return std::optional(test_instance(instance, resolve));
    });
    return check.value_or(unchecked("no sample parameters were in range"));
  };
  const auto under = [&](const Scope& allowed) {
    return test_instances(substitute(list(parts), with_facts), substitute(claim.value, with_facts), symbols, allowed,
                          at_sample);
  };
  // Each branch is sampled within its own condition, which misses values that no condition covers as it should.
  constexpr size_t kSamplesOfWhole = 4;
  Exprs free = parameters;
  std::erase_if(free, [&symbols](const Expr& s) { return std::ranges::count(symbols, s) > 0; });
  const bool has_branches = has_call(claim.value, "piecewise");
  for (const Substitution& sample :
       has_branches ? sample_values(free, kSamplesOfWhole, stated) : std::vector<Substitution>()) {
    const auto put = unless_refused([&] {
      return std::optional(substitute(list({list(parts), claim.value}), sample));
    });
    if (put && at_sample((*put)[0], (*put)[1]).refuted()) return refuted();
  }
  Check check = under(stated);
  if (check.status == Agreement::unchecked) {
    // Samples crowd at the edge of a condition, where a mean that is about to diverge is hard to estimate.
    Exprs with_room;
    for (const Expr& e : answer.conditions) {
      if (e.is_among("> <")) with_room.push_back(relation(e.name(), e[0], e[1] + (e.is_call(">") ? 1 : -1)));
    }
    if (!with_room.empty()) check = under(stated.assuming(with_room));
  }
  return needing(check, requirements, answer);
}

}  // namespace reckon::chance
