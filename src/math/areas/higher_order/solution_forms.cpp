#include "math/areas/higher_order/solution_forms.h"

#include "math/areas/antiderivatives/jumps.h"
#include "math/areas/antiderivatives/search.h"
#include "math/areas/solving/domain.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/arith/polynomial_roots.h"
#include "math/evidence/zero.h"
#include "math/kernel/signs.h"
#include "math/methods/simplify.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

using RationalFactors = std::map<Expr, Expr>;  // By the product of functions that each multiplies.

// Each power gives up the whole part of its exponent.
void add_product(RationalFactors& sum, const Expr& product, const Expr& coefficient, const Expr& x) {
  Exprs functions;
  Exprs rational_part = {coefficient};
  for (const Expr& factor : factors_of(product)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (is_rational_function(factor, x)) {
      rational_part.push_back(factor);
      continue;
    }
    const Expr offset = terms_of(exponent)[0];
    const bool splits = offset.is_number() && contains(base, x) && is_rational_function(base, x);
    const Expr whole = splits ? Expr(floor_of(offset.value())) : 0;
    rational_part.push_back(pow(base, whole));
    functions.push_back(pow(base, factor.is_exp() ? expand(exponent) : exponent - whole));
  }
  Expr& total = sum[mul(functions)];
  total = total + mul(rational_part);
}

RationalFactors rational_factors(const Expr& e, const Expr& x) {
  RationalFactors sum;
  if (is_rational_function(e, x) || !(e.is(Kind::add) || e.is(Kind::mul))) {
    add_product(sum, e, 1, x);
    return sum;
  }
  if (e.is(Kind::mul)) sum[1] = 1;
  for (const Expr& arg : e.args()) {
    const RationalFactors earlier = e.is(Kind::mul) ? std::exchange(sum, {}) : RationalFactors{{1, 1}};
    for (const auto& [functions, factor] : rational_factors(arg, x)) {
      for (const auto& [others, other] : earlier) add_product(sum, functions * others, factor * other, x);
    }
  }
  return sum;
}

// A constant, and the rest.
std::pair<Expr, Expr> in_oriented_factors(const Expr& ratio, const Abscissa& axis) {
  const Factorization parts = factorization(ratio);
  Exprs constants = {parts.unit};
  Exprs factors;
  for (const auto& [base, power] : parts.factors) {
    const bool moves = contains(base, axis.x);
    const Expr turned = moves ? oriented(base, axis) : base;
    (moves ? factors : constants).push_back(pow(turned, power));
    if (turned != base) constants.push_back(pow(-1, power));
  }
  return {mul(constants), mul(factors)};
}

// (1 - x)^a*(1 + x)^a becomes (1 - x^2)^a.
Expr with_joined_powers(const Expr& product, const Expr& x) {
  std::map<Expr, Exprs> bases;
  Exprs factors;
  for (const Expr& factor : factors_of(product)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const bool may_join = base.is(Kind::add) && contains(base, x) && is_polynomial(base, x);
    may_join ? bases[exponent].push_back(base) : factors.push_back(factor);
  }
  for (const auto& [exponent, own] : bases) {
    const Expr joined = expand(mul(own));
    for (const Expr& base : joined.weight() <= mul(own).weight() ? Exprs{joined} : own)
      factors.push_back(pow(base, exponent));
  }
  return mul(factors);
}

struct FunctionTerm {
  Expr constant;
  Expr ratio;
  Expr functions;
};

std::vector<FunctionTerm> function_terms(const Expr& e, const Abscissa& axis) {
  std::vector<FunctionTerm> terms;
  for (const auto& [functions, factor] : rational_factors(e, axis.x)) {
    if (cancel(factor) == 0) continue;
    const auto [constant, ratio] = in_oriented_factors(factor, axis);
    terms.push_back({constant, ratio, functions});
  }
  return terms;
}

// Logarithms with one factor share it.
Expr scaled_sum(const std::vector<FunctionTerm>& terms, const Expr& scale, const Expr& x) {
  std::map<Expr, Expr> sums;
  for (const auto& [constant, ratio, functions] : terms) {
    Exprs logarithms = factors_of(functions);
    std::erase_if(logarithms, [](const Expr& factor) { return !factor.is_call("log"); });
    Expr& sum = sums[with_joined_powers(ratio * (functions / mul(logarithms)), x)];
    sum = sum + constant / scale * mul(logarithms);
  }
  Exprs products;
  for (const auto& [shared, sum] : sums) products.push_back(shared * sum);
  return add(products);
}

}  // namespace

// A constant of integration absorbs the sign inside a logarithm, so the bars are dropped.
Expr primitive(const Expr& f, const Abscissa& axis) {
  if (f == 0) return 0;
  const auto found = find_antiderivative(with_remainders_as_floors(f), axis.x, axis.scope);
  if (!found)
    fail(Fault::unable, "The solution needs an integral with no closed form in reach. Try dsolve_series or ndsolve.");
  return rewrite_up(made_continuous(*found, f, axis.x, axis.scope),
                    [](const Expr& e) { return e.is_call("log") && e[0].is_call("abs") ? log(e[0][0]) : e; });
}

Expr exp_with_powers(const Expr& exponent, const Expr& x) {
  return mul(mapped(terms_of(exponent), [&x](const Expr& term) {
    const auto [coefficient, rest] = split_free_factor(term, x);
    if (rest.is(Kind::add) && has_call(rest, "log"))
      return exp_with_powers(add(mapped(rest.args(), [&c = coefficient](const Expr& each) { return c * each; })), x);
    return rest.is_call("log") ? pow(rest[0], coefficient) : exp(term);
  }));
}

// The exponents are read from the partial fractions, since an integrator may join its logarithms.
Expr growth_at_rate(const Expr& rate, const Abscissa& axis) {
  const Expr& x = axis.x;
  if (!is_rational_function(rate, x)) return exp_with_powers(primitive(tidy(rate), axis), x);
  const auto [whole, fractions] = partial_fractions(rate, x);
  Exprs powers;
  Exprs rest = {expand(whole)};
  for (const auto& [above, base, power] : fractions) {
    const auto [exponent, left] = power == 1 ? divide(above, derivative(base, x), x) : std::pair(Expr(0), above);
    powers.push_back(pow(oriented(base, axis), tidy(expand(exponent))));
    rest.push_back(left / pow(base, power));
  }
  return mul(powers) * exp_with_powers(primitive(add(rest), axis), x);
}

Expr root_showing_i(const Expr& square, const Scope& scope) {
  const Expr value = factored(square);
  // A parameter is more often positive than not, unless the scope says otherwise.
  const auto seems_negative = [](const Expr& term) { return split_coefficient(term).first < 0; };
  int sign = seems_negative(value) ? -1 : 1;
  for (const Expr& factor : factors_of(value)) {
    const auto [base, exponent] = base_and_exponent(factor);
    if (!base.is(Kind::add) || (exponent / 2).is_integer()) continue;
    sign *= std::ranges::all_of(base.args(), seems_negative)    ? -1
            : std::ranges::none_of(base.args(), seems_negative) ? 1
                                                                : 0;
  }
  const Facts facts = proved_facts(value, scope);
  const bool is_negative =
      (facts & kNonpositive) == kNonpositive || ((facts & kNonnegative) != kNonnegative && sign < 0);
  return value == 0    ? 0
         : is_negative ? imaginary_unit() * square_root_up_to_sign(-value)
                       : square_root_up_to_sign(value);
}

std::pair<Expr, Expr> formal_parts(const Expr& e) {
  const Expr mirrored = substitute(e, imaginary_unit(), -imaginary_unit());
  return {cancel((e + mirrored) / 2), cancel((e - mirrored) / (2 * imaginary_unit()))};
}

// With nothing else to go by, the classical equations are meant between 0 and 1.
Expr oriented(const Expr& polynomial, const Abscissa& axis) {
  const auto sign_at = [&](const Expr& place) {
    const Expr value = substitute(polynomial, axis.x, place);
    return value.known(kPositive) ? 1 : value.known(kNegative) ? -1 : 0;
  };
  const Facts facts = proved_facts(polynomial, axis.scope);
  int sign = (facts & kPositive) == kPositive ? 1 : (facts & kNegative) == kNegative ? -1 : 0;
  if (sign == 0 && axis.start) sign = sign_at(*axis.start);
  if (sign == 0 && expand(substitute(polynomial, axis.x, 1)) == 0) sign = sign_at(rational(1, 2));
  if (sign == 0) sign = looks_negative(coefficients(polynomial, axis.x).value_or(Exprs{1}).back()) ? -1 : 1;
  return sign > 0 ? polynomial : expand(-polynomial);
}

Expr by_functions(const Expr& e, const Abscissa& axis) { return scaled_sum(function_terms(e, axis), 1, axis.x); }

Expr plain_solution(const Expr& e, const Abscissa& axis) {
  const Expr& x = axis.x;
  const Expr real = rewrite_up(e, [&](const Expr& part) {
    if (!part.is_call("log") || !contains(part, x)) return part;
    if (is_polynomial(part[0], x)) return log(oriented(part[0], axis));
    const bool is_negative =
        axis.start && unless_refused([&] { return substitute(part[0], x, *axis.start).known(kNegative); });
    return is_negative ? log(-part[0]) : part;
  });
  const std::vector<FunctionTerm> terms = function_terms(real, axis);
  Expr best = 0;
  for (const FunctionTerm& term : terms) {
    const Expr scaled = scaled_sum(terms, term.constant, x);
    if (best == 0 || scaled.weight() < best.weight()) best = scaled;
  }
  return best;
}

bool are_independent(const Expr& a, const Expr& b, const Abscissa& axis) {
  return is_zero(a * derivative(b, axis.x) - b * derivative(a, axis.x), axis.scope) == Truth::no;
}

}  // namespace reckon
