#include "math/areas/integrals/exponential_terms.h"

#include "math/arith/polynomial.h"
#include "math/arith/trigonometry.h"

namespace reckon {

ExponentialTerm::ExponentialTerm(const Expr& term, const Expr& x) {
  for (const Expr& factor : factors_of(term)) {
    const auto [base, exponent] = base_and_exponent(factor);
    const auto line = contains(base, x) ? std::nullopt : slope_and_offset(exponent, x);
    if (line) rate = rate + line->first * log(base);
    if (base == x && !contains(exponent, x)) {
      power = exponent;
    } else if (line || !contains(factor, x)) {
      coefficient = coefficient * (line ? pow(base, line->second) : factor);
    } else {
      rest = rest * factor;
    }
  }
}

Expr ExponentialTerm::antiderivative_at(const Expr& place, const Expr& damping) const {
  const Expr net = expand(damping - rate);
  if (net == 0) return coefficient * pow(place, power + 1) / (power + 1);
  const Expr height = -coefficient * exp(expand(-net * place));
  Exprs terms;
  Expr falling = 1;
  for (long n = power.integer().get_si(), k = 0; k <= n; falling = falling * (n - k++))
    terms.push_back(height * falling * pow(place, n - k) / pow(net, k + 1));
  return add(terms);
}

std::vector<ExponentialTerm> exponential_terms(const Expr& f, const Expr& x) {
  constexpr Heads kWaves = "sin cos sinh cosh";
  Substitution hidden;
  const Expr plain = rewrite_down(f, [&](const Expr& e) -> std::optional<Expr> {
    if (!contains(e, x)) return e;
    if (e.is_among(kWaves)) return substitute(in_exponentials(call(e.name(), {x}), kWaves), x, e[0]);
    if (e.is(Kind::pow) && e[1].is_integer() && e[1].known(kNegative))
      return hidden.try_emplace(fresh_symbol(0), e).first->first;
    return e.is(Kind::call) || (e.is(Kind::pow) && !e[1].is_integer()) ? std::optional(e) : std::nullopt;
  });
  std::vector<ExponentialTerm> terms;
  for (const Expr& term : terms_of(expand(plain))) {
    if (term != 0) terms.emplace_back(substitute(term, hidden), x);
  }
  return terms;
}

}  // namespace reckon
