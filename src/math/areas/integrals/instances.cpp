#include "math/areas/integrals/instances.h"

#include "math/areas/integrals/premises.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/sampling.h"

namespace reckon {
namespace {

constexpr size_t kInstancesOfFormula = 3;  // The first is positive where it may be, and the others have other signs.
constexpr size_t kInstancesOfBranch = 2;

bool divides_by_zero_somewhere(const Expr& question, const Expr& value, const Exprs& variables, const Exprs& parameters,
                               const Scope& scope) {
  return std::ranges::any_of(nonzero_conditions(value, question, variables, scope), [&](const Expr& condition) {
    if (!is_relation(condition) || !is_rational_in_symbols(condition[0] - condition[1]) ||
        is_plainly_implied(condition, scope))
      return false;
    const auto samples = sample_values(parameters, 1, scope.assuming({call("not", {condition})}));
    const auto has_value = [&samples](const Expr& e) {
      return unless_refused([&] { return std::optional(substitute(e, samples[0])); }).has_value();
    };
    return !samples.empty() && has_value(question) && !has_value(value);
  });
}

}  // namespace

Check test_instances(const Expr& question, const Expr& value, const Exprs& variables, const Scope& scope,
                     const InstanceTest& test) {
  Exprs parameters = symbols_of(list({question, value}));
  std::erase_if(parameters, [&variables](const Expr& symbol) { return std::ranges::count(variables, symbol) > 0; });
  if (parameters.empty()) return test(question, value);
  const bool has_branches = value.is_call("piecewise") &&
                            std::ranges::none_of(variables, [&value](const Expr& x) { return contains(value[0], x); });
  const Exprs parts = has_branches ? value.args() : Exprs{value};
  Check best = unchecked("no sample values satisfy the conditions");
  Scope left = scope;
  for (size_t i = 0; i < parts.size(); i += 2) {
    const bool is_last = i + 1 == parts.size();
    const Expr& branch = parts[is_last ? i : i + 1];
    const Scope own = is_last ? left : left.assuming(conjuncts_of(parts[i]));
    if (!is_last) left = left.assuming(conjuncts_of(call("not", {parts[i]})));
    if (divides_by_zero_somewhere(question, branch, variables, parameters, own)) return refuted();
    for (const Substitution& sample :
         sample_values(parameters, has_branches ? kInstancesOfBranch : kInstancesOfFormula, own)) {
      const auto put = unless_refused([&] { return std::optional(substitute(list({question, branch}), sample)); });
      Check check = put ? test((*put)[0], (*put)[1]) : unchecked("it has no value at the sample");
      if (check.refuted()) return check;
      if (!best.passed()) best = std::move(check);
    }
  }
  return best.passed() ? tested(best.method + ", for sample values of the parameters") : best;
}

}  // namespace reckon
