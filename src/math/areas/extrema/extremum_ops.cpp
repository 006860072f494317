// The least and greatest values of a function of one variable on a range.
#include "math/areas/claims/proof.h"
#include "math/areas/extrema/extremum.h"
#include "math/areas/extrema/ops.h"
#include "math/areas/extrema/real_range.h"
#include "math/arith/attempt.h"
#include "math/language/binders.h"

namespace reckon {
namespace {

// The place counts and has the value, and no point of the range does better. The kernel takes what is assumed of the
// variable as hypotheses. A value that is only approached has no statement.
std::optional<Statement> is_attained_bound(int sign, const Extremum& q, const Candidate& answer) {
  const auto claim = value_and_place(q, answer);
  if (!claim || answer.value.has_infinity() || answer.value.has_decimals()) return std::nullopt;
  const auto& [value, place] = *claim;
  if (!place.known(q.var.facts() | kReal)) return std::nullopt;
  const Landscape land = q.landscape();
  Exprs cases = {relation(sign > 0 ? "<=" : ">=", q.expr, value)};
  if (q.lower && !is_infinite(*q.lower)) cases.push_back(relation("<", q.var, *q.lower));
  if (q.upper && !is_infinite(*q.upper)) cases.push_back(relation(">", q.var, *q.upper));
  return Statement{call("and", {substitute(land.domain_in_range(), land.x, place),
                                equation(substitute(land.f, land.x, place), value), call("or", cases)}),
                   "it has that value there, and keeps to that bound on the whole range"};
}

std::optional<Proof> proof_of_bound(const Extremum& q, const Candidate& /*answer*/, const Statement& statement) {
  return within(kBrief, [&] { return find_proof(statement.proposition, q.scope); });
}

Fate fate_on_range(const Extremum& q, const Expr& condition) {
  const auto [low, high] = q.range();
  return fate_throughout(condition, q.var, low, high, q.scope);
}

Op seeking(int sign, Declaration<Extremum> op) {
  const auto on_real_range = [sign](const Extremum& q) {
    require_real_on_range(q);
    return by_critical_places(sign, q);
  };
  op.methods = {on_real_range, std::bind_front(by_each_whole_number, sign),
                std::bind_front(by_growth_without_bound, sign)};
  op.statement = std::bind_front(is_attained_bound, sign);
  op.certify = proof_of_bound;
  op.test = std::bind_front(test_extremum, sign);
  op.fate = fate_on_range;
  return declare(std::move(op));
}

}  // namespace

std::vector<Op> extremum_ops() {
  return {
      seeking(-1, {.name = "minimize",
                   .doc = "The least value on the range, by default all that 'assume' allows, as [value, x = where].",
                   .examples = {{"minimize(x^2 - 4*x, x, 0, 5)", "[-4, x = 2]"}},
                   .keywords = "minimum optimize optimization smallest extremum extrema argmin ; global local absolute "
                               "critical point cost",
                   .methods = {}}),
      seeking(1, {.name = "maximize",
                  .doc = "The greatest value on the range, by default all that 'assume' allows, as [value, x = where].",
                  .examples = {{"maximize(x*exp(-x), x, 0, inf)", "[exp(-1), x = 1]"}},
                  .keywords = "maximum optimize optimization largest extremum extrema argmax ; global local absolute "
                              "critical point profit",
                  .methods = {}}),
  };
}

}  // namespace reckon
