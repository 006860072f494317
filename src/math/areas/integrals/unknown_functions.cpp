// A total derivative is linear in its highest derivative of an unknown function, and the integral of that coefficient
// by the next lower one is a part of the antiderivative. What is left is of lower order in that function.
#include "math/areas/integrals/unknown_functions.h"

#include <algorithm>
#include "math/areas/antiderivatives/search.h"
#include "math/areas/integrals/pieces.h"
#include "math/arith/polynomial.h"
#include "math/kernel/calculus.h"
#include "math/kernel/fold_forms.h"
#include "math/kernel/signs.h"
#include "math/term/derivative.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr int kMostOrdersLowered = 24;  // Twelve orders of each of two functions.

Exprs unknowns_of(const Expr& f, const Expr& x) {
  return parts_where(f, [&x](const Expr& e) { return is_opaque(e) && contains(e, x); });
}

// For a real u, log(abs(u)) has the slope of log(u).
Expr without_bars_in_logs(const Expr& e) {
  return rewrite_up(e, [](const Expr& part) {
    return part.is_call("log") && part[0].is_call("abs") && part[0][0].known(kReal) ? log(part[0][0]) : part;
  });
}

// The unknown whose derivative by x is a multiple of this one.
std::optional<Expr> one_order_lower(const Expr& use, const Expr& x) {
  if (!is_unknown(use)) return std::nullopt;
  std::vector<size_t> places = derived_places(use);
  const auto last = std::ranges::find_if(places, [&](size_t place) { return contains(use[place], x); });
  if (last == places.end()) return std::nullopt;
  places.erase(last);
  Expr lower = call(unknown_name(use), use.args());
  for (const size_t place : places) lower = derivative_by_place(lower, place);
  return lower;
}

std::optional<Expr> part_for(const Expr& f, const Expr& use, const Expr& x, const Scope& scope) {
  const std::optional<Expr> lower = one_order_lower(use, x);
  if (!lower) return std::nullopt;
  Placeholders hidden;
  const auto line = slope_and_offset(hidden.hide(f), hidden.hide(use));
  const auto rate = slope_and_offset(hidden.hide(derivative(*lower, x)), hidden.hide(use));
  const Expr t = hidden.hide(*lower);
  const auto part = line && rate ? textbook_antiderivative(cancel(line->first / rate->first), t, scope) : std::nullopt;
  return part ? std::optional(hidden.restore(*part)) : std::nullopt;
}

std::optional<Expr> total_antiderivative(Expr f, const Expr& x, const Scope& scope) {
  Exprs parts;
  for (int round = 0; round < kMostOrdersLowered; ++round) {
    const Exprs uses = unknowns_of(f, x);
    if (uses.empty()) {
      Placeholders hidden;
      const std::optional<Expr> rest = f == 0 ? f : find_antiderivative(hidden.hide(f), x, scope);
      return rest ? std::optional(add(parts) + hidden.restore(*rest)) : std::nullopt;
    }
    // Among equals, an outer function is taken before those in its arguments.
    const auto order = [](const Expr& use) { return std::pair(std::ranges::count(use.name(), '\''), use.weight()); };
    const Expr highest = std::ranges::max(uses, {}, order);
    const std::optional<Expr> part = part_for(f, highest, x, scope);
    if (!part) return std::nullopt;
    parts.push_back(*part);
    f = cancel(f - derivative(without_bars_in_logs(*part), x));
  }
  return std::nullopt;
}

// Then the fundamental theorem holds on any finite real range, since unknown functions are smooth there.
bool is_smooth_on_line(const Expr& e, const Expr& x) {
  const auto is_fit = [&x](const Expr& arg) { return arg.known(kReal) && is_smooth_on_line(arg, x); };
  const Expr outer = rewrite_down(e, [&](const Expr& part) -> std::optional<Expr> {
    if (!is_unknown(part) || !contains(part, x)) return std::nullopt;
    return std::ranges::all_of(part.args(), is_fit) ? x + fresh_symbol() : part;
  });
  return is_entire_in(outer, x);
}

Expr integrand_of(const Integration& q) { return with_normal_folds(q.expr, premises_of(q)); }

std::optional<Expr> value_from(const Integration& q, const Expr& antiderivative) {
  if (!q.is_definite()) return antiderivative;
  const Integral& integral = q.integral();
  const bool is_finite = !list({integral.low, integral.high}).has_infinity();
  if (!is_finite || !integral.low.known(kReal) || !integral.high.known(kReal) ||
      !is_smooth_on_line(antiderivative, q.var))
    return std::nullopt;
  return substitute(antiderivative, q.var, integral.high) - substitute(antiderivative, q.var, integral.low);
}

Exprs divisors_kept_from_zero(const Integration& q, const Expr& antiderivative) {
  return nonzero_conditions(with_hidden_divisors(antiderivative, q.var), with_hidden_divisors(q.expr, q.var), {q.var},
                            q.scope);
}

}  // namespace

bool has_unknown_functions(const Integration& q) { return !unknowns_of(q.expr, q.var).empty(); }

std::optional<Candidate> by_total_derivative(const Integration& q) {
  const std::optional<Expr> found = total_antiderivative(integrand_of(q), q.var, q.scope);
  const std::optional<Expr> value = found ? value_from(q, *found) : std::nullopt;
  if (found && !value) fail(Fault::unable, "The antiderivative {} may not be smooth on the range.", quote(*found));
  if (!value) {
    fail(Fault::unable, "The answer depends on {}, which is not known. Define it, or put a formula in with subs(...).",
         quote(unknowns_of(q.expr, q.var).back()));
  }
  Candidate answer(*value);
  answer.witnesses = {*found};
  answer.conditions = divisors_kept_from_zero(q, *found);
  if (!is_smooth_on_line(*found, q.var)) answer.remarks.note("It holds on each stretch where it has a value.");
  return answer;
}

std::optional<Statement> is_integral_of_unknowns(const Integration& q, const Candidate& answer) {
  if (!answer.has_value() || answer.witnesses.size() != 1) return std::nullopt;
  const Expr& antiderivative = answer.witnesses[0];
  if (value_from(q, antiderivative) != answer.value || divisors_kept_from_zero(q, antiderivative) != answer.conditions)
    return std::nullopt;
  const Expr slope = derivative(without_bars_in_logs(antiderivative), q.var);
  if (!is_smooth_in(antiderivative, q.var)) return std::nullopt;
  return Statement{in_free_terms(equation(slope, q.expr), premises_of(q)),
                   "the integrand is a derivative exactly, with unknown functions taken as smooth"};
}

}  // namespace reckon
