#include "math/areas/extrema/extremum.h"

#include "math/arith/enclose.h"
#include "math/language/evaluator.h"
#include "math/methods/conditions.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {

Extremum::Extremum(Call& call) : Question(call) {
  // Its value would be put into the answer afterwards, and make nonsense of "var = place".
  if (call.evaluator != nullptr && call.evaluator->is_defined(var.name()))
    fail(Fault::bad_input, "{} has a value from 'vars' or 'assume', so it cannot vary. Remove that.", var.name());
  if (!var.known(kReal))
    fail(Fault::unable, "Extremes are found over the real numbers, and {} is complex.", var.name());
}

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
  if (!symbols_except(list({own.f, own.domain()}), x).empty() || low.has_symbols() || high.has_symbols())
    fail(Fault::unable, "It needs numbers for all other symbols. Give them with 'vars', or solve diff(f, x) = 0.");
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

}  // namespace reckon
