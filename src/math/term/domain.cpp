#include "math/term/domain.h"

#include "math/term/algebra.h"
#include "math/term/formula.h"
#include "math/term/functions.h"

namespace reckon {

Exprs real_domain(const Expr& e) {
  if (e.is(Kind::pow)) return e[1].is_number() && !e[1].is_integer() ? Exprs{relation(">=", e[0], 0)} : Exprs();
  const Function* function = find_function(e);
  if (function == nullptr) return {};
  const Domain& domain = function->real_where;
  Exprs conditions;
  for (const auto& [formulas, sign] :
       {std::pair(domain.positive, ">"), {domain.nonnegative, ">="}, {domain.nonzero, "!="}}) {
    for (const Expr& argument : formulas.empty() ? Exprs() : e.args()) {
      const Expr sides = formula(formulas, {argument});
      for (const Expr& side : sides.args()) conditions.push_back(relation(sign, side, 0));
    }
  }
  return conditions;
}

}  // namespace reckon
