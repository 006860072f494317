// A function and its transform are compared by the defining integral, at values of s past the function's growth.
#include "math/areas/integrals/definite.h"
#include "math/areas/integrals/transforms.h"
#include "math/arith/critical.h"
#include "math/evidence/sampling.h"

namespace reckon {
namespace {

constexpr double kFastestGrowth = 1000;  // Beyond it, the value was not finite or the function has no transform.

// The rate r of exp(r*t), from two far places, so that a zero at one of them does not hide it.
double growth_of(const Expr& f, const Expr& t) {
  const Precision working(256);
  const auto rate_at = [&](double far) { return enclose(f, {{t, Ball(far)}}).log_size() * std::log(2.0) / far; };
  return std::max({rate_at(1000.37), rate_at(1001.1), 0.0});
}

Check check_pair(const Expr& f, const Expr& t, const Expr& transform, const Expr& s, const Scope& scope) {
  if (!is_scalar(f) || !is_scalar(transform) || contains(transform, t) || contains(f, s)) return refuted();
  Exprs parameters = symbols_except(list({f, transform}), t);
  std::erase(parameters, s);
  return for_samples(parameters, 2, scope, [&](const Substitution& sample) {
    const Expr time = fresh_symbol();
    const Expr instance = substitute(substitute(f, sample), t, time);
    const double growth = growth_of(instance, time);
    if (growth > kFastestGrowth) return unchecked("the function could not be evaluated far out");
    Check check;
    for (const Expr& beyond : {rational(25, 8), rational(49, 8)}) {
      const Expr place = static_cast<long>(growth) + beyond;
      check = check_definite({instance * exp(-place * time), time, 0, infinity()},
                             substitute(substitute(transform, sample), s, place), scope);
      if (!check.passed()) return check;
    }
    return tested("the defining integral " + check.method + ", at two values of s");
  });
}

// The rules are formal and give a divergent integral a value too, so what cannot be checked is withheld.
Check with_needed_conditions(Check check, const Candidate& answer, const Expr& question, const Expr& variable,
                             const Scope& scope) {
  if (!check.passed() || !answer.has_value()) return refuted();
  std::ranges::copy(nonzero_conditions(answer.value, question, {variable}, scope),
                    std::back_inserter(check.conditions));
  return check;
}

}  // namespace

Check test_forward(const Laplace& q, const Candidate& answer) {
  return with_needed_conditions(check_pair(q.expr, q.t, answer.value, q.s, q.scope), answer, q.expr, q.s, q.scope);
}

Check test_backward(const InverseLaplace& q, const Candidate& answer) {
  return with_needed_conditions(check_pair(answer.value, q.t, q.expr, q.s, q.scope), answer, q.expr, q.t, q.scope);
}

}  // namespace reckon
