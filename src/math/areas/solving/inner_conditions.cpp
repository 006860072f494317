// An op inside the equations may give a formula that holds for some values of the unknown only.
#include <algorithm>
#include "math/areas/solving/inequality.h"
#include "math/areas/solving/solve.h"
#include "math/arith/attempt.h"
#include "math/methods/conditions.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// That the bounds of a sum are whole and in order is what the sum means.
bool keeps_count_of_terms(const Solve& q, const Expr& condition) {
  const auto folds = [](const Expr& e) { return (e.is_named("sum") || e.is_named("product")) && e.size() == 4; };
  Exprs bounds;
  for (const Expr& fold : parts_where(q.argument("equations").written.value_or(0), folds))
    bounds.insert(bounds.end(), {fold[2], fold[3]});
  return !condition.is_call("!=") &&
         std::ranges::all_of(symbols_of(condition), [&bounds](const Expr& n) { return contains(list(bounds), n); });
}

// The equations are asked again where an inner result does not hold. Nothing is lost on a range where they have no
// value, as beyond a radius of convergence, or at a single point where they fail.
bool loses_nothing_by(const Solve& q, const Expr& condition) {
  const Expr& x = q.problem().unknowns[0];
  if (keeps_count_of_terms(q, condition)) return true;
  if (symbols_of(condition) != Exprs{x}) return false;
  const auto is_no_solution = [&](const Expr& place) {
    try {
      const Expr again = q.judge(q.argument("equations").written.value_or(0), {{x, place}}).value;
      const Exprs parts = mapped(again.is_list() ? again.args() : Exprs{again},
                                 [](const Expr& e) { return is_scalar(e) ? equation(e, 0) : e; });
      return again.has_infinity() || (condition.is_call("!=") && std::ranges::all_of(parts, is_condition) &&
                                      holds_exactly(call("and", parts), {}, q.scope) == Truth::no);
    } catch (const Failure& failure) {
      if (!is_refusal(failure)) throw;
      return failure.fault() == Fault::undefined;
    }
  };
  return unless_refused([&] {
    const Region outside = solve_condition(call("not", {condition}), x, q.problem().scope);
    return outside.complete && std::ranges::all_of(outside.inside, is_no_solution);
  });
}

}  // namespace

std::optional<Candidate> within_inner_conditions(const Solve& q, std::optional<Candidate> answer) {
  for (const Expr& condition : q.given.hypotheses.with({Role::stated})) {
    if (!answer || !q.problem().depends(condition) || loses_nothing_by(q, condition)) continue;
    // An empty list still says something if only single points were left out.
    if (!answer->value.is_list() || (answer->value.size() == 0 && !condition.is_call("!=")))
      fail(Fault::unable, "The inner result needs {}. Ask about the other values separately.", quote(condition));
    answer->complete = false;
    answer->remarks.note(
        fmt::format("The inner result needs {}. Other values may be solutions too.", quote(condition)));
  }
  return answer;
}

}  // namespace reckon
