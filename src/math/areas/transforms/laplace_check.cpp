// A function and its transform are compared by the defining integral, at values of s past the function's growth.
#include "math/areas/integrals/definite.h"
#include "math/areas/integrals/impulses.h"
#include "math/areas/integrals/instances.h"
#include "math/areas/transforms/laplace.h"
#include "math/arith/enclose.h"
#include "math/evidence/stand_ins.h"
#include "math/evidence/zero.h"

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
  const Signal signal(substitute(f, t, time), time);
  const Expr& instance = signal.regular;
  const double growth = growth_of(instance, time);
  if (growth > kFastestGrowth) return unchecked("the function could not be evaluated far out");
  const Expr place = static_cast<long>(growth) + rational(25, 8);
  Expr of_impulses;
  Exprs none;
  for (const Impulse& each : impulses_of({substitute(f, t, time), time, 0, infinity()}, scope, none))
    of_impulses = of_impulses + each.weight * pow(s, each.order) * exp(-each.place * s);
  const Expr rest = transform - of_impulses;
  if (instance == 0) return check_same(rest, 0, "the transforms of its impulses give it", scope);
  Check check = check_definite({instance * exp(-place * time), time, 0, infinity()}, substitute(rest, s, place), scope);
  return check.passed() ? tested("the defining integral " + check.method) : check;
}

Check check_pairs(const Expr& f, const Expr& t, const Expr& transform, const Expr& s, const Scope& scope,
                  bool is_forward) {
  if (!is_scalar(f) || !is_scalar(transform)) return refuted();
  const Expr both = with_stand_ins(list({f, transform}), {});
  const size_t asked = is_forward ? 0 : 1;
  return test_instances(both[asked], both[1 - asked], {t, s}, scope, [&](const Expr& question, const Expr& value) {
    return check_pair(is_forward ? question : value, t, is_forward ? value : question, s, scope.with_assumptions({}));
  });
}

// With s on the imaginary axis, so that no impulse is too far to be seen. Each that is not before 0 counts whole.
Check check_transform_of_impulses(const Laplace& q, const Candidate& answer) {
  if (contains(answer.value, q.t)) return refuted();
  const Expr t = fresh_symbol();
  const Expr s = imaginary_unit() * rational(8, 7);
  const Integral integral{substitute(q.expr, q.t, t) * exp(-s * t), t, 0, infinity()};
  const Scope scope = scope_without(q.scope, {q.s, q.t}).assuming(answer.conditions);
  return check_impulses(integral, substitute(answer.value, q.s, s), scope, Ends::count_whole);
}

}  // namespace

Check test_forward(const Laplace& q, const Candidate& answer) {
  const Original kind = kind_of_original(q);
  if (kind == Original::mixed || (kind != Original::formula && !answer.has_value())) return refuted();
  if (kind == Original::impulses) return check_transform_of_impulses(q, answer);
  if (!answer.has_value()) {
    // As for an integral, the derivation alone may pass the claim that there is no value.
    return tested_if(forward_by_divergence(q).has_value(), "the expansion of the integrand shows it");
  }
  return check_pairs(q.expr, q.t, answer.value, q.s, q.scope.assuming(answer.conditions), true);
}

Check test_backward(const InverseLaplace& q, const Candidate& answer) {
  if (!answer.has_value()) return refuted();
  return check_pairs(answer.value, q.t, q.expr, q.s, q.scope.assuming(answer.conditions), false);
}

}  // namespace reckon
