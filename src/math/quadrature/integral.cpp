#include "math/quadrature/integral.h"

#include "math/evidence/quadrature.h"

namespace reckon {

std::optional<Ball> enclose_integral(const Expr& f, const Expr& x, const Expr& low, const Expr& high, long digits,
                                     const Scope& /*scope*/) {
  const auto estimate = integrate_numerically(f, x, low, high, digits);
  return estimate ? std::optional(estimate->likely_range()) : std::nullopt;
}

std::optional<Ball> bound_tail_integral(const Expr& f, const Expr& x, const Expr& low, const Scope& scope) {
  const auto size = enclose_integral(call("abs", {f}), x, low, infinity(), 3, scope);
  return size ? std::optional(Ball::power_of_two(static_cast<long>(size->log_size()) + 2)) : std::nullopt;
}

}  // namespace reckon
