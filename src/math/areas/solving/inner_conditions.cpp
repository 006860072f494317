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
// value, as beyond a radius of convergence, or at a single point where they fail. A cell's value cannot be asked again.
Truth loses_nothing_at(const Solve& q, const Expr& condition, const Expr& place) {
  try {
    const Expr again = q.judge(q.argument("equations").written.value_or(0), {{q.problem().unknowns[0], place}}).value;
    const Exprs parts = mapped(again.is_list() ? again.args() : Exprs{again},
                               [](const Expr& e) { return is_scalar(e) ? equation(e, 0) : e; });
    const bool fails = condition.is_call("!=") && std::ranges::all_of(parts, is_condition) &&
                       holds_exactly(call("and", parts), {}, q.scope) == Truth::no;
    return again.has_infinity() || fails ? Truth::yes : Truth::no;
  } catch (const Failure& failure) {
    if (!is_refusal(failure)) throw;
    return failure.fault() == Fault::undefined ? Truth::yes : Truth::unknown;
  }
}

Truth loses_nothing_by(const Solve& q, const Expr& condition) {
  const Expr& x = q.problem().unknowns[0];
  if (keeps_count_of_terms(q, condition)) return Truth::yes;
  if (symbols_of(condition) != Exprs{x}) return Truth::no;
  const auto outside =
      unless_refused([&] { return std::optional(solve_condition(call("not", {condition}), x, q.problem().scope)); });
  if (!outside || !outside->complete) return Truth::no;
  Truth all = Truth::yes;
  for (const Expr& place : outside->inside) {
    const Truth own = loses_nothing_at(q, condition, place);
    if (own == Truth::no) return own;
    if (own == Truth::unknown) all = own;
  }
  return all;
}

}  // namespace

std::optional<Candidate> within_inner_conditions(const Solve& q, std::optional<Candidate> answer) {
  const bool was_complete = answer && answer->complete != false;
  for (const Expr& condition : q.given.hypotheses.with({Role::stated})) {
    const Truth is_safe = answer && q.problem().depends(condition) ? loses_nothing_by(q, condition) : Truth::yes;
    if (!answer || is_safe == Truth::yes) continue;
    // An empty list still says something if only single points were left out, and none is seen to be a solution.
    const bool may_be_empty = was_complete && condition.is_call("!=") && is_safe == Truth::unknown;
    if (!answer->value.is_list() || (answer->value.size() == 0 && !may_be_empty))
      fail(Fault::unable, "The inner result needs {}. Ask about the other values separately.", quote(condition));
    answer->complete = false;
    answer->remarks.note(
        fmt::format("The inner result needs {}. Other values may be solutions too.", quote(condition)));
  }
  return answer;
}

}  // namespace reckon
