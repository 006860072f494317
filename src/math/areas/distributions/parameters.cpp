#include "math/areas/distributions/parameters.h"

#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/methods/decide.h"

namespace reckon::chance {

RequiredFacts::RequiredFacts(const Exprs& conditions) {
  for (const Expr& e : conditions) {
    const bool is_whole = e.is_call("=") && e[0].is_call("floor") && e[0][0] == e[1];
    if (!is_whole && !(e.is_among("> >=") && e[1] == 0)) continue;
    const Expr& s = e[is_whole ? 1 : 0];
    if (!s.is(Kind::symbol)) continue;
    as_asked_.try_emplace(s, s);
    Expr& known = with_facts_.try_emplace(s, s).first->second;
    known = Expr::symbol(s.name(), known.facts() | (is_whole ? kInteger : e.is_call(">") ? kPositive : kNonnegative));
  }
}

Exprs conditions_to_divide(const Expr& answer, const Expr& question, const Scope& scope) {
  return answer.has_symbols() ? without_implied(nonzero_conditions(answer, question, {}, scope), scope) : Exprs();
}

Exprs without_implied(const Exprs& conditions, Scope scope) {
  Exprs kept;
  for (const Expr& condition : conditions) {
    if (follows(condition, scope) == Truth::yes) continue;
    kept.push_back(condition);
    scope.assumptions.push_back(condition);
  }
  return kept;
}

Expr comparison_with_zero(const Expr& gap, bool is_strict) {
  const Exprs symbols = symbols_of(gap);
  const auto line = symbols.size() == 1 ? slope_and_offset(gap, symbols[0]) : std::nullopt;
  if (line && line->first.known(kNonzero)) {
    const bool rises = line->first.known(kPositive);
    return relation(rises ? (is_strict ? ">" : ">=") : (is_strict ? "<" : "<="), symbols[0],
                    -line->second / line->first);
  }
  std::array<Exprs, 2> sides;
  for (const Expr& term : terms_of(gap)) sides[looks_negative(term) ? 1 : 0].push_back(term);
  return relation(is_strict ? ">" : ">=", add(sides[0]), -add(sides[1]));
}

}  // namespace reckon::chance
