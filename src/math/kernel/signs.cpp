#include "math/kernel/signs.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/algebra.h"

namespace reckon {
namespace {

// Not one with a decimal, since two that look the same would cancel.
bool is_exact_comparison(const Expr& e) {
  return is_relation(e) && !e.is_call("=") && is_scalar(e[0]) && is_scalar(e[1]) && !e.has_infinity() &&
         !e.has_decimals();
}

// x^(-a) would be factored as 1/x^a, which is never 0. Yet it is 0 at x = 0 and a = -1.
bool has_power_of_either_sign(const Expr& e) {
  return any_part(e, [](const Expr& p) { return p.is(Kind::pow) && !p[1].is_number() && !p[0].known(kNonzero); });
}

}  // namespace

std::pair<Substitution, Substitution> bound_shifts(const Scope& scope) {
  std::pair<Substitution, Substitution> shifts;
  for (const Expr& assumption : scope.assumptions) {
    if (!is_exact_comparison(assumption) || assumption.is_call("!=")) continue;
    const Expr gap = substitute((assumption.name()[0] == '>' ? 1 : -1) * (assumption[0] - assumption[1]), shifts.first);
    if (gap.known(kNonnegative)) continue;
    for (const Expr& symbol : symbols_of(gap)) {
      const auto line = slope_and_offset(gap, symbol);
      if (!line || !line->first.is_number() || shifts.second.contains(symbol) || line->first.value() < 0) continue;
      const Facts whole = gap.known(kInteger) && line->first == 1 ? kInteger : 0;
      const Expr distance = fresh_symbol((assumption.name().size() == 1 ? kPositive : kNonnegative) | whole);
      const Expr value = (distance - line->second) / line->first;
      for (auto& entry : shifts.first) entry.second = substitute(entry.second, symbol, value);
      shifts.first[symbol] = value;
      shifts.second[distance] = (assumption.name()[0] == '>' ? 1 : -1) * (assumption[0] - assumption[1]);
      break;
    }
  }
  return shifts;
}

Facts proved_facts(const Expr& e, const Scope& scope) {
  Facts facts = e.facts();
  constexpr size_t kHeaviestSigned = 500;  // Factoring a longer one may take seconds.
  if (e.known(kPositive) || e.known(kNegative) || !e.has_symbols() || e.weight() > kHeaviestSigned) return facts;
  const auto with_bounds = [&scope](const Expr& part) {
    Facts own = part.facts();
    for (const Expr& assumption : scope.assumptions) {
      if (!is_exact_comparison(assumption)) continue;
      const Expr gap = (assumption.name()[0] == '<' ? -1 : 1) * (assumption[0] - assumption[1]);
      const Facts strict = assumption.name().size() == 1 ? kNonzero : 0;
      if (assumption.name() == "!=") {
        own |= part == gap || part == -gap ? kNonzero : 0;
        continue;
      }
      if (const Expr above = expand(part - gap); above.known(kNonnegative))
        own |= kNonnegative | strict | (above.facts() & kNonzero);
      if (const Expr below = expand(part + gap); below.known(kNonpositive))
        own |= kNonpositive | strict | (below.facts() & kNonzero);
    }
    return own;
  };
  for (const Expr& form : {e, substitute(e, bound_shifts(scope).first)}) {
    facts |= with_bounds(form) | unless_refused([&] {
               if (has_power_of_either_sign(form)) return expand(form).facts() & (kPositive | kNegative) & ~kNonzero;
               const Factorization parts = factorization(form);
               Exprs stand_ins = {parts.unit};
               for (const auto& [base, exponent] : parts.factors)
                 stand_ins.push_back(pow(fresh_symbol(with_bounds(base)), exponent));
               return expand(form).facts() | mul(stand_ins).facts();
             });
  }
  return facts;
}

}  // namespace reckon
