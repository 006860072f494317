#include "math/areas/antiderivatives/check.h"

#include "math/areas/antiderivatives/far_branches.h"
#include "math/areas/antiderivatives/slope.h"
#include "math/arith/attempt.h"
#include "math/evidence/sampling.h"
#include "math/kernel/calculus.h"
#include "math/kernel/theorem.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

// The search tries many candidates, and past these sizes FLINT may take long over one, which no count of steps ends.
constexpr size_t kHeaviestTriedExactly = 150;
constexpr long kHighestPowerTriedExactly = 30;
// The first nearly always has a value. A whole parameter may land on several poles in a row.
constexpr std::array<size_t, 2> kSamplesForSomeValue = {1, 16};

bool is_worth_an_exact_try(const Expr& e) {
  return e.weight() < kHeaviestTriedExactly && !any_part(e, [](const Expr& part) {
           return part.is_call("root_of") ||
                  (part.is(Kind::pow) && part[1].is_number() && abs(part[1].value()) > kHighestPowerTriedExactly);
         });
}

bool is_exactly_antiderivative(const Expr& f, const Expr& x, const Expr& candidate, const Scope& scope) {
  if (!is_worth_an_exact_try(candidate) || !is_worth_an_exact_try(f) || !is_smooth_in(candidate, x)) return false;
  const std::optional<Proof> point = proof_of_some_value(candidate, scope);
  return point && within(kBrief, [&] {
           return prove(is_antiderivative(candidate, x, f), scope.assumptions, {.parts = {*point}});
         });
}

SlopeReport slopes_along_line(SlopeTest& test, const Substitution& parameters, bool stop_at_wrong, const Scope& scope) {
  const Expr& f = test.f;
  const Expr& x = test.x;
  Exprs real;
  Exprs others;
  const Point point = to_point(parameters);
  for (const Expr& place : spread_over_line({f, test.candidate}, x, parameters, scope)) {
    const Precision working(192);
    const Ball value = enclose(f, with(point, x, enclose(place)));
    if (value.finite() && std::abs(value.log_size()) < 1e5) (value.may_be_real() ? real : others).push_back(place);
    if (acb_is_zero(value) != 0) real.push_back(place);
  }
  SlopeReport report;
  for (const Expr& place : real.empty() ? others : real) {
    const Slope slope = test.at(parameters, place);
    ++(slope == Slope::right ? report.right : slope == Slope::wrong ? report.wrong : report.off_by_a_unit);
    if ((slope != Slope::right && stop_at_wrong) || (report.right == 0 && report.wrong > 7)) break;
  }
  report.only_where_real = !real.empty() && !others.empty();
  return report;
}

}  // namespace

std::optional<Proof> proof_of_some_value(const Expr& e, const Scope& scope) {
  const Exprs symbols = symbols_of(e);
  for (const size_t count : kSamplesForSomeValue) {
    for (const Substitution& sample : sample_values(symbols, count, scope)) {
      if (enclose(e, to_point(sample)).finite())
        return Proof{.certificate = mapped(symbols, [&sample](const Expr& symbol) { return sample.at(symbol); })};
    }
  }
  return std::nullopt;
}

Expr is_antiderivative(const Expr& antiderivative, const Expr& x, const Expr& f) {
  return call("and", {has_some_value(antiderivative), has_derivative(antiderivative, x, f)});
}

Check SlopeChecks::check(const Expr& antiderivative) {
  if (const auto known = passed_.find(antiderivative); known != passed_.end()) return known->second;
  Check own = check_antiderivative(f, x, antiderivative, scope);
  if (own.passed()) passed_[antiderivative] = own;
  return own;
}

bool SlopeChecks::has_passed_by_samples_alone(const Expr& antiderivative) const {
  const auto known = passed_.find(antiderivative);
  return known != passed_.end() && !known->second.is_exact;
}

SlopeReport compare_slopes(const Expr& f, const Expr& x, const Expr& candidate, const Substitution& parameters,
                           bool stop_at_wrong, const Scope& scope) {
  SlopeTest test(f, x, candidate);
  return slopes_along_line(test, parameters, stop_at_wrong, scope);
}

Check check_antiderivative(const Expr& f, const Expr& x, const Expr& antiderivative, const Scope& scope) {
  if (!is_scalar(antiderivative) || antiderivative.has_infinity()) return refuted();
  if (is_exactly_antiderivative(f, x, antiderivative, scope)) return exactly("its derivative is the integrand exactly");
  // A difference quotient would magnify a decimal's own error.
  if (antiderivative.has_decimals()) {
    const Check check = test_equal(derivative(antiderivative, x), f, scope);
    return check.passed() ? tested("its derivative and the integrand " + check.method) : check;
  }
  SlopeTest test(f, x, antiderivative);
  if (has_winding_power(test, scope)) return refuted();
  const Exprs parameters = symbols_except(list({f, antiderivative}), x);
  const size_t count = parameters.size() > 1 ? 7 : 4;  // Each pattern of signs, and a few more for several.
  Check check = for_samples(parameters, count, scope, [&](const Substitution& sample) {
    const SlopeReport report = slopes_along_line(test, sample, true, scope);
    if (report.wrong + report.off_by_a_unit > 0) return refuted();
    if (report.right == 0) return unchecked("the integrand could not be evaluated");
    return tested(fmt::format("its slope is the integrand to {} digits at {} points{}", kSlopeDigits, report.right,
                              report.only_where_real ? " where that is real" : ""));
  });
  if (!check.passed() || test.is_right_by_algebra()) return check;
  const Unmetered apart;  // Few candidates come so far, and a right one must not be lost with its method's ration.
  const FarBranches far = check_far_branches(test, sample_values(parameters, count, scope), scope);
  if (far.is_refuted) return refuted();
  if (far.failing_base) {
    const Expr positive = relation(">", *far.failing_base, 0);
    check = check_antiderivative(f, x, antiderivative, scope.assuming({positive}));
    check.conditions.push_back(positive);
  }
  std::ranges::copy(far.sides_seen, std::back_inserter(check.conditions));
  return check;
}

}  // namespace reckon
