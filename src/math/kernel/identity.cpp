#include "math/kernel/identity.h"

#include <algorithm>
#include "math/arith/calcium.h"
#include "math/arith/critical.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/kernel/normal_form.h"
#include "math/kernel/rule.h"
#include "math/kernel/signs.h"
#include "math/term/algebra.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

// Signs of constants that lie closer than 2^-16384 are left to Calcium, or open.
constexpr std::array kEnclosureBits = {64L, 512L, 16384L};

bool compares_scalars(const Expr& e) { return is_relation(e) && is_scalar(e[0]) && is_scalar(e[1]); }

// A decimal stands for any number in its ball, so two that look the same need not be equal.
bool is_exact_equation(const Expr& e) { return e.is_call("=") && compares_scalars(e) && !e.has_decimals(); }

// A constant such as 1/(sin(1)^2 + cos(1)^2 - 1) has no value, and would make any identity hold.
bool is_finite_constant(const Expr& e) {
  return e.size() == 0 || std::ranges::any_of(kEnclosureBits, [&e](long bits) {
           const Precision working(bits);
           return enclose(e).finite();
         });
}

Reduction by_identity(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  if (!is_exact_equation(e)) return std::nullopt;
  if (e[0] == e[1] && (e.has_symbols() || e.has_infinity())) return Goals();
  if (e.has_infinity()) return std::nullopt;
  if (!e.has_symbols() && !(is_finite_constant(e[0]) && is_finite_constant(e[1]))) return std::nullopt;
  if (is_rational_in_symbols(e[0]) && is_rational_in_symbols(e[1])) return closed_if(are_same_ratio(e[0], e[1]));
  const Expr gap = e[0] - e[1];
  if (reduces_to_zero(gap)) return Goals();
  const Substitution shifts = bound_shifts(goal.scope()).first;
  return closed_if(!shifts.empty() && reduces_to_zero(substitute(gap, shifts)));
}

Reduction by_exact_constants(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  if (!is_exact_equation(e) || e.has_symbols() || e.has_infinity()) return std::nullopt;
  const Expr gap = e[0] - e[1];
  return closed_if(!gap.known(kNonzero) && is_finite_constant(e[0]) && is_finite_constant(e[1]) &&
                   calcium_is_zero(gap) == Truth::yes);
}

// An ordering needs both of its sides to be real, and not just their difference.
Reduction by_sign(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  if (!compares_scalars(e) || e.is_call("=") || e.has_decimals()) return std::nullopt;
  const auto has = [&goal](const Expr& term, Facts wanted) {
    return term.known(wanted) || (proved_facts(term, goal.scope()) & wanted) == wanted;
  };
  if (!e.is_call("!=") && !(has(e[0], kReal) && has(e[1], kReal))) return std::nullopt;
  if (e.has_infinity()) return closed_if(decide(e) == true);
  const Expr gap = e.is_among("< <=") ? e[1] - e[0] : e[0] - e[1];
  return closed_if(has(gap, e.is_call("!=") ? kNonzero : e.is_among("< >") ? kPositive : kNonnegative));
}

Reduction by_enclosure(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  if (!compares_scalars(e) || e.has_symbols() || e.has_infinity()) return std::nullopt;
  for (const long bits : kEnclosureBits) {
    const Precision working(bits);
    const auto is_real = [](const Expr& side) { return enclose(side).is_real(); };
    if (!e.is_among("= !=") && !std::ranges::all_of(e.args(), is_real)) continue;
    if (const Truth truth = holds(e, {}); truth != Truth::unknown) return closed_if(truth == Truth::yes);
  }
  return std::nullopt;
}

Reduction by_equal_sides(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  if (!e.is_among("<= >=") || !compares_scalars(e) || !(e[0].known(kReal) || e[1].known(kReal))) return std::nullopt;
  return Goals{goal.with(equation(e[0], e[1]))};
}

Reduction by_denominators(const Goal& goal, const Exprs& /*certificate*/) {
  if (goal.statement.size() != 3) return std::nullopt;
  const Expr& answer = goal.statement[0];
  const Exprs& variables = goal.statement[2].args();
  const auto is_variable = [&variables](const Expr& x) { return std::ranges::count(variables, x) > 0; };
  if (std::ranges::all_of(symbols_of(answer), is_variable)) return Goals();
  // What a hypothesis keeps from 0 is as safe as what the question divides by.
  Exprs safe = {goal.statement[1]};
  for (const Expr& known : goal.hypotheses) {
    if (known.is_among("!= < >") && compares_scalars(known) && !known.has_infinity() && known[0] != known[1])
      safe.push_back(1 / (known[0] - known[1]));
  }
  const std::set<Expr> excused = denominator_factors(list(safe));
  Goals goals;
  for (const Expr& factor : denominator_factors(answer)) {
    if (std::ranges::any_of(symbols_of(factor), is_variable) || excused.contains(factor) || excused.contains(-factor))
      continue;
    goals.push_back(goal.with(nonzero(factor)));
  }
  return goals;
}

Reduction by_finite_value(const Goal& goal, const Exprs& /*certificate*/) {
  const Expr& e = goal.statement;
  return closed_if(e.size() == 1 && is_scalar(e[0]) && !e.has_symbols() && !e.has_infinity() &&
                   is_finite_constant(e[0]));
}

Reduction by_no_hypothesis(const Goal& goal, const Exprs& /*certificate*/) {
  if (goal.statement.size() != 1 || !is_condition(goal.statement[0])) return std::nullopt;
  return Goals{{goal.statement[0], {}}};
}

}  // namespace

Expr is_finite_value(const Expr& constant) { return predicate("finite value", {constant}); }
Expr outright(const Expr& statement) { return predicate("outright", {statement}); }

Expr divides_safely(const Expr& answer, const Expr& question, const Exprs& variables) {
  return predicate("divides safely", {answer, question, list(variables)});
}

std::vector<Rule> identity_rules() {
  return {{"identity", by_identity},
          {"exact constants", by_exact_constants, "Calcium"},
          {"sign", by_sign},
          {"enclosure", by_enclosure},
          {"equal sides", by_equal_sides},
          {"?divides safely", by_denominators},
          {"?finite value", by_finite_value},
          {"?outright", by_no_hypothesis}};
}

}  // namespace reckon
