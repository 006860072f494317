#include "math/areas/antiderivatives/brackets.h"

#include "math/arith/polynomial.h"
#include "math/integrands/common/brevity.h"

namespace reckon {
namespace {

constexpr size_t kMostTermsGathered = 200;  // The work grows with the square of their count.
constexpr size_t kLeastSaving =
    6;  // Names and numbers. A flat sum reads better than one that is only a little shorter.

// The sum over its greatest common fraction, which is given too.
std::pair<Expr, Expr> without_content(const Expr& sum) {
  Integer above = 0;
  Integer below = 1;
  for (const Expr& term : terms_of(sum)) {
    const Rational number = split_coefficient(term).first;
    above = gcd(above, number.get_num());
    below = lcm(below, number.get_den());
  }
  if (above == 0) return {1, sum};
  const Expr content = Rational(above, below);
  return {content, sum / content};
}

// The constants that every term of the sum has a power of, and the sum over them, where that is shorter.
std::pair<Expr, Expr> without_shared_constants(Expr sum, const Expr& x) {
  Expr shared = 1;
  for (const Expr& factor : sum.is(Kind::add) ? factors_of(sum[0]) : Exprs()) {
    const Expr base = base_and_exponent(factor).first;
    if (!base.has_symbols() || contains(base, x)) continue;
    std::vector<Rational> exponents;
    for (const Expr& term : terms_of(sum)) {
      for (const Expr& other : factors_of(term)) {
        const auto [own, exponent] = base_and_exponent(other);
        if (own == base && exponent.is_number()) exponents.push_back(exponent.value());
      }
    }
    if (exponents.size() != sum.size()) continue;
    const Expr power = pow(base, std::ranges::min(exponents));
    const Expr rest = map_args(sum, [&power](const Expr& term) { return term / power; });
    if (!rest.is(Kind::add) || printed_size(power) + printed_size(rest) >= printed_size(sum)) continue;
    shared = shared * power;
    sum = rest;
  }
  return {shared, sum};
}

// Sums that are multiples of each other cancel, as in (4*x - 1)/(1/2 - 2*x).
Expr with_multiples_cancelled(const Expr& product) {
  const auto is_bracket = [](const Expr& factor) {
    const auto [base, exponent] = base_and_exponent(factor);
    return base.is(Kind::add) && exponent.is_integer();
  };
  if (!product.is(Kind::mul) || std::ranges::count_if(product.args(), is_bracket) < 2) return product;
  Exprs factors;
  for (const Expr& factor : product.args()) {
    if (!is_bracket(factor)) {
      factors.push_back(factor);
      continue;
    }
    const auto [base, exponent] = base_and_exponent(factor);
    const int sign = looks_negative(base) ? -1 : 1;
    const auto [content, sum] = without_content(sign * base);
    factors.insert(factors.end(), {pow(sum, exponent), pow(sign * content, exponent)});
  }
  const Expr joined = mul(factors);
  const bool has_fewer =
      std::ranges::count_if(factors_of(joined), is_bracket) < std::ranges::count_if(product.args(), is_bracket);
  return has_fewer ? joined : product;
}

// So that (a^2 + 2*a + 1)/(a + 1) is a + 1.
Expr with_constant_reduced(const Expr& product, const Expr& x) {
  constexpr size_t kHeaviestReduced = 30;  // A longer constant was factored by the method that made it.
  const auto is_above = [&x](const Expr& factor) {
    return factor.is(Kind::add) && !contains(factor, x) &&
           any_part(factor, [](const Expr& p) { return p.is(Kind::pow); });
  };
  const auto is_below = [&x](const Expr& factor) {
    return factor.is(Kind::pow) && factor[0].is(Kind::add) && factor[1] == -1 && !contains(factor, x);
  };
  if (!product.is(Kind::mul) || std::ranges::none_of(product.args(), is_below) ||
      std::ranges::none_of(product.args(), is_above))
    return product;
  const auto [constant, rest] = split_free_factor(product, x);
  if (constant.weight() > kHeaviestReduced || !is_rational_in_symbols(constant)) return product;
  return shortest_of({constant, factored(constant)}) * rest;
}

// If all its terms are negative, or a wave beside it has its opposite, as in sin(x*(b - a))/(a - b).
bool reads_better_negated(const Expr& factor, const Expr& product) {
  const auto [base, exponent] = base_and_exponent(factor);
  if (!base.is(Kind::add) || !exponent.is_integer()) return false;
  const auto has_opposite = [&base = base](const Expr& other) {
    return other.is_among("sin cos sinh cosh") && contains(other, -base);
  };
  return std::ranges::all_of(base.args(), looks_negative) || std::ranges::any_of(product.args(), has_opposite);
}

}  // namespace

Expr without_negative_brackets(const Expr& e, const Expr& integrand) {
  return rewrite_down(e, [&integrand](const Expr& part) -> std::optional<Expr> {
    const auto turns = [&part](const Expr& factor) { return reads_better_negated(factor, part); };
    if (!part.is(Kind::mul) || std::ranges::none_of(part.args(), turns)) return std::nullopt;
    if (contains(integrand, part)) return part;
    Exprs factors;
    for (const Expr& factor : part.args()) {
      const auto [base, exponent] = base_and_exponent(factor);
      if (turns(factor)) factors.push_back(pow(-1, exponent));
      factors.push_back(without_negative_brackets(turns(factor) ? pow(-base, exponent) : factor, integrand));
    }
    return mul(factors);
  });
}

Expr with_whole_brackets(const Expr& e, const Expr& integrand, const Expr& x) {
  if (e.is(Kind::add)) return map_args(e, [&](const Expr& term) { return with_whole_brackets(term, integrand, x); });
  Exprs factors;
  bool changed = false;
  for (const Expr& factor : factors_of(e)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const bool is_bracket = base.is(Kind::add) && (exponent == 1 || (exponent.is_integer() && !contains(base, x)));
    if (!is_bracket) {
      const bool opens = factor.is_among("atan atanh acoth erf erfi fresnels fresnelc") && factor[0].is(Kind::mul) &&
                         !contains(integrand, factor);
      factors.push_back(opens ? call(factor.name(), {with_whole_brackets(factor[0], integrand, x)}) : factor);
      changed = changed || factors.back() != factor;
      continue;
    }
    const auto [shared, inner] = without_shared_constants(with_whole_brackets(base, integrand, x), x);
    const auto [content, sum] = without_content(inner);
    changed = changed || sum != base;
    factors.insert(factors.end(), {pow(sum, exponent), pow(content, exponent), pow(shared, exponent)});
  }
  return with_constant_reduced(with_multiples_cancelled(changed ? mul(factors) : e), x);
}

Expr with_shared_factors_outside(const Expr& sum, const Expr& x) {
  if (!sum.is(Kind::add) || sum.size() > kMostTermsGathered) return sum;
  std::map<Expr, size_t> counts;
  for (const Expr& term : sum.args()) {
    for (const Expr& factor : factors_of(term)) counts[factor] += factor.is_number() ? 0 : 1;
  }
  const auto saving = [&](const std::pair<const Expr, size_t>& entry) {
    const auto& [factor, count] = entry;
    // A table always has an exponential outside that every term has.
    const size_t bonus = count == sum.size() && factor.is_exp() && contains(factor, x) ? kLeastSaving : 0;
    return count < 2 || !factor.has_symbols() ? 0 : (count - 1) * printed_size(factor) + bonus;
  };
  const auto best = std::ranges::max_element(counts, {}, saving);
  if (saving(*best) < kLeastSaving) return sum;
  Exprs inside;
  Exprs outside;
  for (const Expr& term : sum.args()) {
    Exprs factors = factors_of(term);
    (std::erase(factors, best->first) > 0 ? inside : outside).push_back(mul(factors));
  }
  const auto [content, bracket] = without_content(add(inside));
  return mul({content, best->first, with_shared_factors_outside(bracket, x)}) +
         with_shared_factors_outside(add(outside), x);
}

}  // namespace reckon
