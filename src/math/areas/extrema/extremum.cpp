#include "math/areas/extrema/extremum.h"

#include "math/arith/enclose.h"
#include "math/methods/conditions.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {

std::pair<Expr, Expr> Extremum::range() const {
  const auto [low, high] = stated_bounds(scope.assumptions, var);
  for (const Expr& end : {lower.value_or(0), upper.value_or(0)}) {
    if (!is_infinite(end) && (end.has_infinity() || (!end.has_symbols() && !enclose(end).may_be_real())))
      fail(Fault::bad_input, "A bound is a real number, inf or -inf, and not {}.", quote(end));
  }
  const auto is_below = [](const Expr& a, const Expr& b) { return decide(relation("<", a, b)) == true; };
  if ((lower && is_below(high, *lower)) || (upper && is_below(*upper, low)))
    fail(Fault::bad_input, "The range is outside what 'assume' says of {}. Change one of them.", var.name());
  return {lower && !is_below(*lower, low) ? *lower : low, upper && !is_below(high, *upper) ? *upper : high};
}

Landscape Extremum::landscape() const {
  const Expr x = Expr::symbol(var.name());
  const auto on_x = [&](Exprs conditions) {
    std::erase_if(conditions, [&x](const Expr& condition) { return !contains(condition, x); });
    return call("and", substitute(list(conditions), var, x).args());
  };
  Exprs assumed = scope.assumptions;
  if (var.known(kNonzero)) assumed.push_back(relation("!=", x, 0));
  const auto [low, high] = range();
  Landscape own{.f = substitute(expr, var, x),
                .x = x,
                .low = low,
                .high = high,
                .assumed = on_x(assumed),
                .written = on_x(given.hypotheses.with({Role::defined, Role::real})),
                .is_whole = var.known(kInteger),
                .scope = scope.with_assumptions({})};
  if (!(to_double(low) <= to_double(high))) fail(Fault::bad_input, "The lower bound must not be above the upper one.");
  if (low == high && is_infinite(low)) fail(Fault::bad_input, "No number lies from {0} to {0}.", quote(low));
  return own;
}

std::optional<std::pair<Expr, Expr>> value_and_place(const Extremum& q, const Candidate& answer) {
  const Expr& e = answer.value;
  if (!e.is_list() || e.size() != 2 || !e[1].is_call("=") || e[1][0] != q.var) return std::nullopt;
  const auto is_constant = [](const Expr& part) { return is_scalar(part) && !part.has_symbols(); };
  return is_constant(e[0]) && is_constant(e[1][1]) ? std::optional(std::pair(e[0], e[1][1])) : std::nullopt;
}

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
  for (const Expr& constraint : q.constraints) cases.push_back(call("not", {constraint}));
  return Statement{call("and", {substitute(land.domain_in_range(), land.x, place),
                                equation(substitute(land.f, land.x, place), value), call("or", cases)}),
                   "it has that value there, and keeps to that bound on the whole range"};
}

}  // namespace reckon
