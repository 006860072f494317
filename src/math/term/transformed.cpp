#include "math/term/transformed.h"

#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

std::optional<Expr> of_power_and_exponential(const Expr& function, const Expr& place, long n) {
  const Expr& t = transformed_time();
  Expr power = n;
  Expr damping = place;
  Expr start = 1;
  for (const Expr& factor : function == 1 ? Exprs() : factors_of(function)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (base == t && exponent.is_integer() && exponent.known(kPositive)) {
      power = power + exponent;
      continue;
    }
    if (contains(base, t) || !base.known(kPositive) || has_call(exponent, "sign heaviside floor ceil mod piecewise"))
      return std::nullopt;
    const Expr slope = derivative(exponent, t);
    if (contains(slope, t)) return std::nullopt;
    damping = damping - slope * log(base);
    start = start * substitute(factor, t, 0);
  }
  if (!damping.has_symbols() && !call("re", {damping}).known(kPositive))
    fail(Fault::unable, "The integral of a Laplace transform does not converge at {}.", quote(place));
  return start * pow(-1, n) * call("factorial", {power}) / pow(damping, power + 1);
}

}  // namespace

const Expr& transformed_time() {
  static const Expr time = Expr::constant("$t");
  return time;
}

Expr transformed(const Expr& function, const Expr& place, long n) {
  if (function == 0) return 0;
  if (any_part(function, is_transformed))
    fail(Fault::unable, "One Laplace transform cannot stay inside another. Define the function first.");
  return add(mapped(terms_of(function), [&](const Expr& term) {
    const auto [factor, rest] = split_free_factor(term, transformed_time());
    const std::optional<Expr> value = of_power_and_exponential(rest, place, n);
    return factor * (value ? *value : Expr::node(Kind::call, {rest, place, n}, std::string(kTransformed)));
  }));
}

}  // namespace reckon
