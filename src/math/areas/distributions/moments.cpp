#include "math/areas/distributions/moments.h"

#include "math/areas/distributions/parameters.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/kernel/signs.h"
#include "math/term/derivative.h"
#include "math/term/functions.h"

namespace reckon::chance {
namespace {

constexpr long kHighestWrittenOrder = 100;  // Up to it, a moment is a product or a derivative that is written out.

// X^power*exp(rate*X).
struct Monomial {
  Expr power = 0;
  Expr rate = 0;
  Expr growth = 0;  // The real part of the rate.
};

std::optional<Monomial> as_monomial(const Expr& product, const Variable& variable) {
  const Expr& x = variable.symbol;
  Monomial found;
  for (const Expr& factor : factors_of(product)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (base == x && !contains(exponent, x) && exponent.known(kReal)) {
      found.power = found.power + exponent;
      continue;
    }
    const Expr slope = expand(exponent / x);
    const auto parts = real_and_imaginary(slope);
    const bool has_logarithm = base.known(kPositive) || (slope.is_integer() && x.known(kInteger) && base.known(kReal));
    if (contains(base, x) || contains(slope, x) || !parts || !has_logarithm) return std::nullopt;
    found.rate = found.rate + slope * log(base);
    found.growth = found.growth + parts->first * log(abs(base));
  }
  return found;
}

Expr with_rising_products(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    if (!part.is_named("rising")) return part;
    const std::optional<long> count = part[1].small_integer();
    if (!count || std::abs(*count) > kHighestWrittenOrder)
      return call("gamma", {part[0] + part[1]}) / call("gamma", {part[0]});
    Exprs factors;
    for (long k = std::min(*count, 0L); k < std::max(*count, 0L); ++k) factors.push_back(part[0] + k);
    return pow(mul(factors), *count < 0 ? -1 : 1);
  });
}

// False if one of the terms is known not to be positive.
bool require_positive(const Exprs& terms, Moment& moment, const Scope& scope) {
  for (const Expr& term : terms) {
    const Facts facts = proved_facts(term, scope);
    if ((facts & kPositive) == kPositive) continue;
    if ((facts & kNonpositive) == kNonpositive || !term.has_symbols()) return false;
    moment.conditions.push_back(comparison_with_zero(term, true));
  }
  return true;
}

// Over its factors that are sums in t, so that like terms meet. Powers of sums stay whole.
Expr distributed(const Expr& product, const Expr& t) {
  for (const Expr& factor : factors_of(product)) {
    if (!factor.is(Kind::add) || !contains(factor, t)) continue;
    const Expr rest = product / factor;
    return add(mapped(factor.args(), [&](const Expr& term) { return distributed(rest * term, t); }));
  }
  return product;
}

std::optional<Expr> by_generating_function(const Distribution& d, const Monomial& term) {
  const std::optional<long> order = term.power.small_integer();
  if (d.family().generating.empty() || !order || *order < 0 || *order > kHighestWrittenOrder) return std::nullopt;
  const Expr t = fresh_symbol(0);
  Expr slope = d.at(d.family().generating, t);
  for (long k = 0; k < *order; ++k) {
    slope = add(mapped(terms_of(derivative(slope, t)), [&t](const Expr& each) { return distributed(each, t); }));
  }
  return substitute(slope, t, term.rate);
}

bool multiply_by_mean(Moment& moment, const Monomial& term, const Distribution& d, const Scope& scope) {
  const DistributionFamily& family = d.family();
  const Expr& s = term.power;
  Exprs needed;
  if (!family.orders_below.empty()) needed.push_back(d.at(family.orders_below) - s);
  const bool is_plain = term.rate == 0;
  const bool by_power =
      is_plain && !family.power.empty() && (!family.power_needs.empty() || s.known(kInteger | kNonnegative));
  if (const std::string_view terms = by_power ? family.power_needs : family.generating_needs;
      !terms.empty() && (by_power || !is_plain)) {
    const Expr own = d.at(terms, by_power ? s : term.growth);
    needed.insert(needed.end(), own.args().begin(), own.args().end());
  }
  if (!require_positive(needed, moment, scope)) return false;
  std::optional<Expr> mean;
  if (is_plain && (s == 1 || (s == 2 && !by_power))) {
    mean = s == 1 ? d.at(family.mean) : variance_of(d) + pow(d.at(family.mean), 2);
  } else {
    mean = by_power ? with_rising_products(d.at(family.power, s)) : by_generating_function(d, term);
  }
  if (mean) moment.value = moment.value * *mean;
  return mean.has_value();
}

std::optional<Expr> majorant_of_power(const Expr& base, const Expr& exponent, const Variables& variables) {
  if (!depends_on(base, variables)) {
    const auto parts = real_and_imaginary(exponent);
    if (!parts || !(base.known(kPositive) || (parts->second == 0 && base.known(kReal)))) return std::nullopt;
    return base == euler_e() && parts->first.known(kNonpositive) ? 1 : pow(abs(base), parts->first);
  }
  if (!exponent.is_number()) return std::nullopt;
  if (exponent.value() < 0) return (base - 1).known(kNonnegative) ? std::optional(Expr(1)) : std::nullopt;
  const std::optional<Expr> bound = majorant(base, variables);
  if (!bound) return std::nullopt;
  return exponent.is_integer() ? pow(*bound, exponent) : pow(1 + *bound, call("ceil", {exponent}));
}

}  // namespace

Expr variance_of(const Distribution& d) { return d.low() == d.high() ? 0 : d.at(d.family().variance); }

std::optional<Moment> by_moments(const Expr& f, const Variables& variables, const Scope& scope) {
  return unless_refused([&]() -> std::optional<Moment> {
    if (any_part(f, [&](const Expr& e) { return e.is(Kind::call) && depends_on(e, variables); })) return std::nullopt;
    Exprs terms;
    Moment moment;
    for (const Expr& term : terms_of(expand_deep(f))) {
      const auto [constant, groups] = independent_factors(term, variables);
      moment.value = constant;
      for (const Expr& group : groups) {
        const Variables own = occurring_in(group, variables);
        const auto [free, rest] = split_free_factor(group, own[0].symbol);
        const std::optional<Monomial> monomial = own.size() == 1 ? as_monomial(rest, own[0]) : std::nullopt;
        if (!monomial || !multiply_by_mean(moment, *monomial, own[0].law, scope)) return std::nullopt;
        moment.value = moment.value * free;
      }
      terms.push_back(moment.value);
    }
    moment.value = add(terms);
    return moment;
  });
}

std::optional<Expr> majorant(const Expr& f, const Variables& variables) {
  if (!depends_on(f, variables)) return abs(f);
  if (f.is(Kind::symbol)) return f.known(kNonnegative) ? f : 1 + f * f;
  if (f.is(Kind::pow)) return majorant_of_power(f[0], f[1], variables);
  if (f.is_among("sin cos sign heaviside atan tanh erf erfc"))
    return f[0].known(kReal) ? std::optional(Expr(2)) : std::nullopt;
  if (f.is_call("log")) return (f[0] - 1).known(kNonnegative) ? majorant(f[0], variables) : std::nullopt;
  if (f.is(Kind::call) && !f.is_among("abs min max floor ceil mod piecewise")) return std::nullopt;
  Exprs bounds = f.is_among("floor ceil") ? Exprs{1} : Exprs();
  for (const Expr& part : f.args()) {
    const std::optional<Expr> bound = is_condition(part) ? 0 : majorant(part, variables);
    if (!bound) return std::nullopt;
    bounds.push_back(*bound);
  }
  return f.is(Kind::mul) ? mul(bounds) : add(bounds);
}

}  // namespace reckon::chance
