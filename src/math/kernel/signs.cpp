#include "math/kernel/signs.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/algebra.h"

namespace reckon {

std::pair<Substitution, Substitution> bound_shifts(const Scope& scope) {
  std::pair<Substitution, Substitution> shifts;
  for (const Expr& assumption : scope.assumptions) {
    if (!is_relation(assumption) || assumption.name() == "=" || assumption.name() == "!=" || assumption.has_infinity())
      continue;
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
  if (e.known(kPositive) || e.known(kNegative) || !e.has_symbols() || e.weight() > 500) return facts;
  const auto with_bounds = [&scope](const Expr& part) {
    Facts own = part.facts();
    for (const Expr& assumption : scope.assumptions) {
      if (!is_relation(assumption) || assumption.name() == "=" || assumption.has_infinity()) continue;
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
