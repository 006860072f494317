#include "math/areas/sums/counts.h"

#include "math/arith/polynomial.h"
#include "math/language/legacy.h"
#include "math/term/facts.h"

namespace reckon {

bool may_overshoot(const Range& range) {
  if (range.high == infinity() || !list({range.low, range.high}).has_symbols()) return false;
  if (range.low.has_symbols()) return true;
  Substitution counts;
  for (const Expr& n : symbols_of(range.high)) {
    if (!n.known(kNonpositive)) counts[n] = fresh_symbol(kInteger | kNonnegative) + (n.known(kPositive) ? 1 : 0);
  }
  return !expand(substitute(range.high - range.low + 1, counts)).known(kNonnegative);
}

// The formula was checked only for counts, which matters if the term holds such a symbol or changes form.
void record_counts(const Args& a, const Range& range) {
  Exprs& tacit = a.evaluator.findings.tacit_conditions;
  const auto record = [&tacit](const Expr& condition) {
    if (decide(condition) != true && std::ranges::count(tacit, condition) == 0) tacit.push_back(condition);
  };
  const bool from_zero_up = !range.low.has_symbols();
  const Exprs in_term = mapped(symbols_of(range.term), [](const Expr& s) { return Expr::symbol(s.name()); });
  for (const Expr& n : symbols_of(list({a[2], a[3]}))) {
    record(equation(call("floor", {n}), n));
    const bool matters = (from_zero_up && std::ranges::count(in_term, Expr::symbol(n.name())) > 0) ||
                         (contains(a[3], n) && has_call(range.term, kStepFunctions));
    if (matters && !n.known(kNonpositive)) record(relation(">=", n, 0));
  }
  if (from_zero_up && a[3].has_symbols() && !may_overshoot(range)) record(relation(">=", a[3], a[2] - 1));
}

Exprs wholeness_of_rounded_symbols(const Args& a) {
  const auto rounds = [](const Expr& e) { return e.is_call("floor") || e.is_call("ceil"); };
  Exprs conditions;
  for (const Expr& x : symbols_of(list(parts_where(list({a[2], a[3]}), rounds)))) {
    if (!x.known(kInteger)) conditions.push_back(equation(call("floor", {x}), x));
  }
  return conditions;
}

}  // namespace reckon
