// The tangent line method. To bound a sum of terms f(x), one for each symbol, where a sum of terms g(x) is known, show
// that f(x) - f(c) >= m*(g(x) - g(c)) for each. The symbols are all c in the case of equality, and m is f'(c)/g'(c).
// So any number of symbols comes down to one, in any functions.
#include <algorithm>
#include "math/areas/claims/classical_steps.h"
#include "math/areas/claims/proof.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/kernel/sign_problem.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

bool is_separated(const Expr& e) {
  return std::ranges::all_of(terms_of(e), [](const Expr& term) { return symbols_of(term).size() <= 1; });
}

// The greatest value of all the symbols at once that makes the level 0, among those that a linear factor gives.
std::optional<Expr> common_value(const Expr& level, const Exprs& symbols) {
  Substitution alike;
  for (const Expr& x : symbols) alike[x] = symbols[0];
  std::optional<Expr> greatest;
  for (const auto& [factor, exponent] : factorization(substitute(level, alike)).factors) {
    const auto line = exponent > 0 ? slope_and_offset(factor, symbols[0]) : std::nullopt;
    if (!line) continue;
    const Expr root = -line->second / line->first;
    if (!greatest || (root - *greatest).known(kPositive)) greatest = root;
  }
  return greatest;
}

// A sum that is known bounds each of its terms, if the others have signs. The tangent may hold only so far.
std::optional<Proof> below_own_bound(const Goal& goal, const Expr& level, const Tactic& deeper) {
  const Tactic on_line = [](const Goal& each) { return find_proof(each.statement, each.scope()); };
  const Exprs own = symbols_of(goal.statement);
  Exprs kept = terms_of(level);
  std::erase_if(kept, [&own](const Expr& term) { return term.has_symbols() && symbols_of(term) != own; });
  const Expr others = level - add(kept);
  if (!others.known(kNonnegative) && !others.known(kNonpositive)) return on_line(goal);
  const Expr bound =
      relation(others.known(kNonzero) ? "<" : "<=", (others.known(kNonnegative) ? 1 : -1) * add(kept), 0);
  return deeper(goal.with(bound)) ? by_rule("lemma", {bound}, goal, deeper, on_line) : on_line(goal);
}

std::optional<Proof> from_tangents_for(const Goal& goal, const Expr& known, const Tactic& deeper) {
  const Expr gap = excess_of(goal.statement);
  const Exprs symbols = symbols_of(gap);
  const Expr level = known[0] - known[1];
  const std::optional<Expr> centre = is_separated(level) ? common_value(level, symbols) : std::nullopt;
  if (!centre) return std::nullopt;
  Substitution at_centre;
  for (const Expr& x : symbols) at_centre[x] = *centre;
  const Expr slope = substitute(derivative(gap, symbols[0]) / derivative(level, symbols[0]), at_centre);
  const Expr tilted = gap - add(mapped(terms_of(level), [&slope](const Expr& term) { return slope * term; }));
  Exprs parts;
  for (const Expr& x : symbols) {
    Exprs own = terms_of(tilted);
    std::erase_if(own, [&x](const Expr& term) { return !contains(term, x); });
    if (expand(substitute(derivative(add(own), x), at_centre)) != 0) return std::nullopt;
    parts.push_back(add(own) - substitute(add(own), at_centre));
  }
  parts.insert(parts.begin(), gap - add(parts));
  const Tactic for_part = [&](const Goal& each) {
    return symbols_of(each.statement).size() == 1 ? below_own_bound(each, level, deeper) : deeper(each);
  };
  return by_rule("signed terms", parts, goal, for_part);
}

}  // namespace

std::optional<Proof> from_tangent_lines(const Goal& goal, const Tactic& deeper) {
  const Expr gap = excess_of(goal.statement);
  const Exprs symbols = symbols_of(gap);
  if (symbols.size() < 2 || !is_separated(gap)) return std::nullopt;
  for (const Expr& known : goal.hypotheses) {
    if (!is_real_relation(known) || known.is_call("!=") || symbols_of(known) != symbols) continue;
    if (auto proof = unless_refused([&] { return from_tangents_for(goal, known, deeper); })) return proof;
  }
  return std::nullopt;
}

}  // namespace reckon
