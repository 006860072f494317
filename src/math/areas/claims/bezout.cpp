// Coprime polynomials have a combination that is a number, by Euclid's algorithm. With its denominators cleared, it is
// a multiple of their gcd at all whole values. Powers and factorials count as further symbols.
#include <algorithm>
#include <numeric>
#include "math/areas/claims/steps.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"

namespace reckon {
namespace {

// Polynomials with whole coefficients that combine a and b to a positive number, and then that number.
std::optional<Exprs> combination_of(const Expr& a, const Expr& b, const Expr& x) {
  const Expr u = contains(b, x) ? inverse_modulo(a, b, x) : 0;
  const Exprs both = {expand(u), expand(cancel((1 - u * a) / b))};
  Integer scale = 1;
  for (const Expr& multiplier : both) {
    if (numerator_and_denominator(multiplier).second.has_symbols()) return std::nullopt;
    for (const Expr& term : terms_of(multiplier)) scale = lcm(scale, split_coefficient(term).first.get_den());
  }
  return Exprs{expand(scale * both[0]), expand(scale * both[1]), scale};
}

// Of all pairs and all symbols, the multipliers that give the least number, and that number.
std::optional<std::pair<Exprs, Expr>> least_combination(const Exprs& items) {
  std::optional<std::pair<Exprs, Expr>> best;
  const Exprs symbols = symbols_of(list(items));
  for (size_t i = 0; i < items.size(); ++i) {
    for (size_t j = i + 1; j < items.size(); ++j) {
      for (const Expr& x : symbols.empty() ? Exprs{fresh_symbol()} : symbols) {
        const auto own = unless_refused([&] { return combination_of(items[i], items[j], x); });
        if (!own || (best && best->second.value() <= own->back().value())) continue;
        best.emplace(Exprs(items.size()), own->back());
        best->first[i] = (*own)[0];
        best->first[j] = (*own)[1];
      }
    }
  }
  return best;
}

}  // namespace

std::optional<Proof> without_gcd(const Goal& goal, const Tactic& deeper) {
  const Exprs gcds = parts_where(goal.statement, [](const Expr& e) { return e.is_named("gcd"); });
  if (gcds.empty()) return std::nullopt;
  Substitution meanings;
  const Expr arguments = rewrite_down(list(mapped(gcds[0].args(), expand)), [&](const Expr& e) -> std::optional<Expr> {
    if (e.is_list() || !(e.is(Kind::call) || (e.is(Kind::pow) && !e[1].is_integer()))) return std::nullopt;
    // 2^(n + 1) is twice 2^n.
    const Expr shift = e.is(Kind::pow) && e[1].is(Kind::add) ? terms_of(e[1])[0] : 0;
    const Expr ratio = shift.is_integer() && shift.value() > 0 ? pow(e[0], shift) : 1;
    const Expr core = ratio == 1 ? e : pow(e[0], e[1] - shift);
    const auto known = std::ranges::find(meanings, core, &Substitution::value_type::second);
    return ratio * (known != meanings.end() ? known : meanings.emplace(fresh_symbol(), core).first)->first;
  });
  const Expr factor = std::accumulate(arguments.args().begin(), arguments.args().end(), Expr(0), polynomial_gcd);
  const Exprs quotients = mapped(arguments.args(), [&](const Expr& each) { return expand(cancel(each / factor)); });
  const auto combination = least_combination(quotients);
  if (!combination) return std::nullopt;
  const Expr parts = list({gcds[0], factor, list(quotients), list(combination->first), combination->second});
  return by_rule("Bezout", substitute(parts, meanings).args(), goal, deeper);
}

}  // namespace reckon
