#include "math/areas/first_order/slope_field.h"

#include "math/areas/first_order/families.h"
#include "math/areas/first_order/isolation.h"
#include "math/areas/first_order/probes.h"
#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/term/derivative.h"

namespace reckon {
namespace {

std::optional<SlopeField> field_of_factor(const Expr& f, const SlopeEquation& equation) {
  const Expr n = is_polynomial(f, equation.p) ? derivative(f, equation.p) : equation.p;
  if (contains(n, equation.p)) return std::nullopt;
  return SlopeField{substitute(f, equation.p, 0), n, equation.x, equation.y};
}

// Where an imaginary constant makes a formula real.
Expr with_real_constant(const Expr& formula, const Expr& constant) {
  if (!contains(formula, imaginary_unit())) return formula;
  const Expr turned = expand(substitute(formula, constant, imaginary_unit() * constant));
  return contains(turned, imaginary_unit()) ? formula : turned;
}

// Formulas that differ only in how they name the constant give the same solutions.
void drop_repeated_formulas(FirstOrderSolutions& found, const Expr& constant) {
  Exprs seen;
  const auto is_seen = [&seen](const Expr& formula) {
    return std::ranges::any_of(seen,
                               [&formula](const Expr& other) { return first_order::seems_zero(formula - other); });
  };
  const auto is_repeat = [&](const Expr& formula) {
    if (is_seen(formula)) return true;
    for (const Expr& renamed : {constant, -constant, 1 / constant, Expr(0)})
      seen.push_back(
          unless_refused([&] { return std::optional(substitute(formula, constant, renamed)); }).value_or(formula));
    return false;
  };
  std::vector<SolutionFamily> kept;
  for (SolutionFamily& family : found.families) {
    const bool had_formulas = !family.formulas.empty();
    std::erase_if(family.formulas, is_repeat);
    if (!had_formulas || !family.formulas.empty()) kept.push_back(family);
  }
  found.families = std::move(kept);
  std::erase_if(found.singular, is_repeat);
}

}  // namespace

FirstOrderSolutions solve_first_order(const SlopeEquation& equation, const Scope& scope) {
  const auto& [f, x, y, p, constant, start] = equation;
  first_order::FieldSearch search(scope, start);
  FirstOrderSolutions found;
  const bool is_of_first_degree = field_of_factor(f, equation).has_value();
  for (const auto& [factor, count] :
       is_of_first_degree ? Factorization{1, {{f, 1}}}.factors : factorization(f).factors) {
    if (count < 0) continue;
    if (!contains(factor, p)) {
      std::ranges::copy(first_order::isolate(factor, 0, y, scope), std::back_inserter(found.singular));
    } else if (const std::optional<SlopeField> field = field_of_factor(factor, equation)) {
      if (const std::optional<Expr> level = search.first_integral(*field))
        found.families.push_back(first_order::family_of(*level, x, y, constant, scope));
    } else {
      first_order::add_solutions_of_higher_degree({factor, x, y, p, constant}, search, found);
    }
  }
  for (const Expr& factor : is_of_first_degree&& f.is(Kind::mul) ? f.args() : Exprs()) {
    if (!contains(factor, p) && !looks_negative(base_and_exponent(factor).second))
      std::ranges::copy(first_order::isolate(factor, 0, y, scope), std::back_inserter(found.singular));
  }
  for (SolutionFamily& family : found.families) {
    for (Expr& formula : family.formulas) formula = with_real_constant(formula, equation.constant);
  }
  if (!is_of_first_degree || !found.singular.empty()) drop_repeated_formulas(found, constant);
  found.misses_integral = search.has_missed_integral();
  return found;
}

Exprs first_order_formulas(const SlopeField& field, const Expr& constant, const Scope& scope) {
  const Expr p = fresh_symbol();
  const FirstOrderSolutions found = solve_first_order({field.m + field.n * p, field.x, field.y, p, constant}, scope);
  return found.families.empty() ? Exprs() : found.families[0].formulas;
}

Exprs formulas_at_extremes(const Expr& first_integral, const Expr& y, const Scope& scope) {
  Exprs parts = factors_of(first_integral);
  for (const Expr& part : parts_where(first_integral, [](const Expr& e) {
         return e.is_among("log abs") || (e.is(Kind::pow) && e[1].known(kNegative));
       }))
    parts.push_back(part[0]);
  std::set<Expr> formulas;
  for (const Expr& part : parts) {
    const Expr base = base_and_exponent(part).first;
    if (!base.is_call("abs"))
      std::ranges::copy(first_order::isolate(base, 0, y, scope), std::inserter(formulas, formulas.end()));
  }
  return {formulas.begin(), formulas.end()};
}

}  // namespace reckon
