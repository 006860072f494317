#include "math/areas/claims/witnesses.h"

#include <algorithm>
#include "math/areas/claims/unknown_claims.h"
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

constexpr size_t kMostWitnesses = 16;  // Each is a claim to decide. Four edges give about so many.

// Rows of values. A variable that is left free, or the count of a family, is taken as 0.
Exprs solved_rows(const Exprs& gaps, const Exprs& variables, const Expr& free) {
  const std::optional<Expr> rows = attempt(kBrief, [&] {
    Exprs found;
    for (const Substitution& solution : solve_system(gaps, variables, {}).solutions) {
      const Expr row = substitute(list(variables), solution);
      Substitution zeros;
      for (const Expr& x : symbols_of(row)) {
        if (!contains(free, x)) zeros[x] = 0;
      }
      if (const auto own = unless_refused([&] { return std::optional(substitute(row, zeros)); })) found.push_back(*own);
    }
    return list(found);
  });
  return rows ? rows->args() : Exprs();
}

// Of the unknown functions and the members in the conditions of a case.
Exprs arguments_in(const Sequent& own) {
  Exprs found;
  for (const Proposition& p : conditions_in(all_of({one_of(own.conclusions), all_of(own.premises)}))) {
    for (const Expr& use : parts_where(p.condition, [](const Expr& e) { return is_unknown(e) || as_member(e); })) {
      const Expr applied = as_member(use).value_or(use);
      if (is_unknown(use) || !applied.has_symbols()) std::ranges::copy(applied.args(), std::back_inserter(found));
    }
  }
  return found;
}

}  // namespace

std::vector<Substitution> telling_values(const Proposition& quantifier, const Sequent& beside) {
  const Exprs& variables = quantifier.variables;
  const Expr free = list(free_symbols(quantifier));
  Exprs equations;
  Exprs edges;
  for (const Proposition& own : conditions_in(quantifier)) {
    const Expr& e = own.condition;
    if (!is_relation(e) || !is_scalar(e[0]) || !is_scalar(e[1]) || e.has_infinity()) continue;
    const Exprs symbols = symbols_of(e);
    const auto is_own = [&variables](const Expr& x) { return std::ranges::count(variables, x) > 0; };
    const auto is_in_reach = [&](const Expr& x) { return is_own(x) || contains(free, x); };
    if (std::ranges::any_of(symbols, is_own) && std::ranges::all_of(symbols, is_in_reach))
      (e.is_call("=") ? equations : edges).push_back(e[0] - e[1]);
  }
  Exprs rows = equations.empty() ? Exprs() : solved_rows(equations, variables, free);
  for (const Expr& gap : equations.size() > 1 ? equations : Exprs())
    std::ranges::copy(solved_rows({gap}, variables, free), std::back_inserter(rows));
  Substitution formulas;
  for (const Proposition& p : beside.premises) {
    if (p.condition.is_call("=") && p.condition[0].is(Kind::symbol)) formulas.emplace(p.condition[0], p.condition[1]);
  }
  for (const Expr& row : formulas.empty() ? Exprs() : rows) {
    const auto own = unless_refused([&] {
      return std::optional(mapped(substitute(row, formulas).args(), [](const Expr& e) { return expand(e); }));
    });
    if (own) rows.insert(rows.begin(), list(*own));
  }
  // What holds for each x_k is tried at the x_1 beside it, and what holds for each f(x) at the f(0).
  for (const Expr& argument : variables.size() == 1 && has_unknowns(quantifier) ? arguments_in(beside) : Exprs())
    rows.push_back(list({argument}));
  Exprs places;
  for (const Expr& gap : variables.size() == 1 ? edges : Exprs()) {
    for (const Expr& row : solved_rows({gap}, variables, free))
      places.push_back(variables[0].known(kInteger) ? call("floor", {row[0]}) : row[0]);
  }
  for (size_t i = 0; i < places.size(); ++i) {
    for (const Expr& value : {places[i] + 1, places[i] - 1, places[i]}) rows.push_back(list({value}));
    if (i > 0) rows.push_back(list({(places[i - 1] + places[i]) / 2}));
  }
  for (const Expr& value : {Expr(0), Expr(1)}) rows.push_back(list(Exprs(variables.size(), value)));
  // An inequality with no edge in closed form often holds past the size of the other symbols.
  const Expr large = 1 + add(mapped(free.args(), [](const Expr& x) { return abs(x); }));
  for (const Expr& value : {large, -large}) rows.push_back(list(Exprs(variables.size(), value)));
  std::vector<Substitution> found;
  for (const Expr& row : rows) {
    Substitution values;
    for (size_t i = 0; i < variables.size(); ++i) values[variables[i]] = row[i];
    if (found.size() < kMostWitnesses && std::ranges::count(found, values) == 0) found.push_back(values);
  }
  return found;
}

}  // namespace reckon
