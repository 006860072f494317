// A function and its transform are compared by the defining integral, at values of s past the function's growth.
#include "math/areas/integrals/definite.h"
#include "math/areas/integrals/instances.h"
#include "math/areas/integrals/transforms.h"
#include "math/arith/enclose.h"

namespace reckon {
namespace {

constexpr double kFastestGrowth = 1000;  // Beyond it, the value was not finite or quadrature would be slow.

// The rate r of exp(r*t), from two far places, so that a zero at one of them does not hide it. It only chooses where to
// test.
double growth_of(const Expr& f, const Expr& t) {
  const Precision working(256);
  const auto rate_at = [&](double far) { return enclose(f, {{t, Ball(far)}}).log_size() * std::log(2.0) / far; };
  return std::max({rate_at(1000.37), rate_at(1001.1), 0.0});
}

Check check_pair(const Expr& f, const Expr& t, const Expr& transform, const Expr& s, const Scope& scope) {
  if (!is_scalar(f) || !is_scalar(transform) || contains(transform, t) || contains(f, s)) return refuted();
  const Expr time = fresh_symbol();
  const Expr instance = substitute(f, t, time);
  const double growth = growth_of(instance, time);
  if (growth > kFastestGrowth) return unchecked("the function could not be evaluated far out");
  const Expr place = static_cast<long>(growth) + rational(25, 8);
  Check check =
      check_definite({instance * exp(-place * time), time, 0, infinity()}, substitute(transform, s, place), scope);
  return check.passed() ? tested("the defining integral " + check.method) : check;
}

}  // namespace

Check test_forward(const Laplace& q, const Candidate& answer) {
  if (!answer.has_value()) {
    // As for an integral, the derivation alone may pass the claim that there is no value.
    return tested_if(forward_by_divergence(q).has_value(), "the expansion of the integrand shows it");
  }
  return test_instances(
      q.expr, answer.value, {q.t, q.s}, q.scope.assuming(answer.conditions),
      [&q](const Expr& f, const Expr& transform) { return check_pair(f, q.t, transform, q.s, q.scope); });
}

Check test_backward(const InverseLaplace& q, const Candidate& answer) {
  if (!answer.has_value()) return refuted();
  return test_instances(
      q.expr, answer.value, {q.t, q.s}, q.scope.assuming(answer.conditions),
      [&q](const Expr& transform, const Expr& f) { return check_pair(f, q.t, transform, q.s, q.scope); });
}

}  // namespace reckon
