#include "math/areas/limits/series.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"
#include "math/methods/simplify.h"
#include "math/oracles/giac.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

std::optional<Expansion> read_terms(const Expr& sum, const Expr& t, long order) {
  std::map<Rational, Exprs> groups;
  for (const Expr& term : terms_of(expand(sum))) {
    Rational exponent;
    Exprs rest;
    for (const Expr& factor : factors_of(term)) {
      const auto [base, power] = base_and_exponent(factor);
      if (base == t && power.is_number()) {
        exponent = power.value();
      } else {
        rest.push_back(factor);
      }
    }
    if (exponent >= order) continue;
    if (any_part(term, [](const Expr& e) { return e.is_named("order_size"); }) ||
        contains(substitute(mul(rest), log(t), pi()), t))
      return std::nullopt;
    groups[exponent].push_back(mul(rest));
  }
  Expansion expansion;
  for (const auto& [exponent, terms] : groups) {
    if (const Expr coefficient = tidy(add(terms)); coefficient != 0) expansion[exponent] = coefficient;
  }
  return expansion;
}

}  // namespace

std::optional<Expansion> taylor_expansion(const Expr& f, const Expr& t, long order, const Scope& /*scope*/) {
  const auto sum = attempt(kThorough, [&] {
    Exprs terms;
    Expr current = f;
    for (long k = 0; k < order; ++k) {
      if (k > 0) current = expand(derivative(current, t) / k);
      terms.push_back(substitute(current, t, 0) * pow(t, k));
    }
    return add(terms);
  });
  return sum ? read_terms(*sum, t, order) : std::nullopt;
}

std::optional<Expansion> giac_expansion(const Expr& f, const Expr& t, long order, const Scope& scope) {
  // Giac counts its order from the leading term, so a pole needs more.
  for (const long extra : {1, 5, 16}) {
    const auto sum = ask_giac(kThorough, "series", {f, t, 0, std::max(order, 0L) + extra, 1}, {t});
    if (!sum || !is_scalar(*sum) || sum->has_infinity() || contains(*sum, Expr::constant("undefined"))) break;
    if (auto expansion = unless_refused([&] { return read_terms(*sum, t, order); })) return expansion;
  }
  return std::nullopt;
}

Check check_expansion(const Expr& f, const Expr& t, const Expr& terms, long order, const Scope& scope) {
  const Expr remainder = (f - terms) / pow(t, order);
  return for_samples(symbols_except(remainder, t), 3, scope, [&](const Substitution& sample) {
    const auto size_at = [&](long bits) {
      for (long working = bits * (std::abs(order) + 4) + 128;; working *= 3) {
        const Precision raised(working);
        const Ball value = enclose(remainder, with(to_point(sample), t, Ball::power_of_two(-bits)));
        if (value.log_radius() < std::max(value.log_size() - 8, -8.0)) return std::max(value.log_size(), 0.0);
        if (working > 20 * bits * (std::abs(order) + 4)) return 1e300;
      }
    };
    // A wrong coefficient makes the scaled remainder grow by a power of t; a right one by logarithms at most.
    const double near = size_at(100);
    const double nearer = size_at(220);
    if (near > 1e200 || nearer > 1e200) return unchecked("the function could not be evaluated next to the point");
    return nearer < near + 9 ? tested("the remainder shrinks as its order says, at distances of 1e-30 and 1e-66")
                             : refuted();
  });
}

}  // namespace reckon
