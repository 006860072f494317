#include "math/areas/claims/models.h"

#include <algorithm>
#include "math/areas/solving/system.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/kernel/normal_form.h"
#include "math/methods/conditions.h"
#include "math/methods/decide.h"

namespace reckon {
namespace {

constexpr Effort kForModel{kBrief.steps / 2};  // Z3 finds most models at once, and few after that.
constexpr size_t kRoundsOnFamily = 16;         // Of values for what a solution leaves free.

bool at_z3_model(const Hunt& hunt, const Taker& take) {
  std::optional<Substitution> point = refuting_values({call("not", {hunt.sought}), hunt.scope.assumptions}, kForModel);
  if (!point) return false;
  for (const Expr& x : hunt.symbols) point->try_emplace(x, x.known(kNonpositive) ? -1 : 1);
  return unless_refused([&] { return take(*point); });
}

// Z3 knows such a function only by axioms, so its models miss the graph.
bool is_beyond_algebra(const Expr& e) {
  return any_part(e, [](const Expr& part) {
    if (part.is(Kind::pow)) return !part[1].is_number() || part.is_exp();
    return part == pi() || part == euler_e() ||
           (part.is(Kind::call) && is_scalar(part) && !part.is_among("abs sign min max floor ceil mod cbrt piecewise"));
  });
}

// The values of the symbols in each solution. They are sought in the form that `forms` gives each.
Expr solutions_as(const Exprs& gaps, const Exprs& forms, const Exprs& symbols) {
  Substitution values;
  for (size_t i = 0; i < symbols.size(); ++i) values[symbols[i]] = forms[i];
  const Exprs equations = mapped(gaps, [&values](const Expr& gap) {
    const Expr own = substitute(gap, values);
    const Exprs terms = terms_of(own);
    const bool has_logarithms = terms.size() == 2 && (terms[0] * terms[1]).known(kNegative);
    return expand_logarithms(has_logarithms ? log(abs(terms[0])) - log(abs(terms[1])) : own);
  });
  Exprs rows;
  for (const Substitution& found : solve_system(equations, symbols_of(list(equations)), {}).solutions)
    rows.push_back(substitute(list(forms), found));
  return list(rows);
}

bool on_family(const Hunt& hunt, const Expr& row, const Taker& take) {
  Substitution family;
  for (size_t i = 0; i < row.size(); ++i) family[hunt.symbols[i]] = row[i];
  return !row.has_decimals() &&
         at_simple_points({hunt.sought, symbols_of(row), {}}, kRoundsOnFamily, [&](const Substitution& free) {
           return unless_refused([&] {
             Substitution point = family;
             for (auto& entry : point) entry.second = substitute(entry.second, free);
             return take(point);
           });
         });
}

bool at_solutions(const Hunt& hunt, const Exprs& gaps, const Taker& take) {
  if (gaps.empty()) return false;
  // Equations between products of powers are often linear in the logarithms of their symbols.
  const Expr logarithms = list(parts_where(list(gaps), [](const Expr& e) { return e.is_call("log"); }));
  const Exprs as_powers = mapped(hunt.symbols, [&logarithms](const Expr& x) {
    return contains(logarithms, x) && !x.known(kInteger) ? exp(fresh_symbol()) : x;
  });
  for (const Exprs& forms : {as_powers, hunt.symbols}) {
    const std::optional<Expr> rows = attempt(kBrief, [&] { return solutions_as(gaps, forms, hunt.symbols); });
    const auto is_taken = [&](const Expr& row) { return on_family(hunt, row, take); };
    if (rows && within(kBrief, [&] { return std::ranges::any_of(rows->args(), is_taken); })) return true;
    if (forms == hunt.symbols) break;
  }
  return false;
}

}  // namespace

bool at_models(const Hunt& hunt, const Taker& take) {
  if (hunt.symbols.empty()) return false;
  Exprs gaps;
  for (const Expr& known : hunt.scope.assumptions) {
    if (known.is_call("=") && is_scalar(known[0]) && is_scalar(known[1]) && !known.has_infinity())
      gaps.push_back(known[0] - known[1]);
  }
  if (is_beyond_algebra(list(gaps))) return at_solutions(hunt, gaps, take) || at_z3_model(hunt, take);
  // With more symbols than equations, the solver would give radicals in the others, slowly.
  return at_z3_model(hunt, take) || (gaps.size() >= symbols_of(list(gaps)).size() && at_solutions(hunt, gaps, take));
}

bool is_met_exactly(const Expr& condition, const Substitution& point) {
  return condition.is_among("= <= >=") && holds(condition, to_point(point)) == Truth::unknown &&
         within(kGlance, [&] { return holds_exactly(condition, point, {}) == Truth::yes; });
}

}  // namespace reckon
