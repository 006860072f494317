#include "math/areas/sums/counts.h"

#include "math/areas/solving/equation.h"
#include "math/areas/sums/premises.h"
#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

Expr wholeness_of(const Expr& e) { return equation(call("floor", {e}), e); }

// Whether some count takes the upper bound below `least`.
bool may_fall_below(const Range& range, const Expr& least) {
  if (range.high == infinity() || !list({range.low, range.high}).has_symbols()) return false;
  if (range.low.has_symbols()) return true;
  Substitution counts;
  for (const Expr& n : symbols_of(range.high)) {
    if (!n.known(kNonpositive)) counts[n] = fresh_symbol(kInteger | kNonnegative) + (n.known(kPositive) ? 1 : 0);
  }
  return !expand(substitute(range.high - least, counts)).known(kNonnegative);
}

bool is_right_when_empty(const Fold& q, const Expr& formula, const Substitution& empty) {
  return unless_refused([&] {
    // There r^n would divide by r, which the sum from r^0 on does not.
    const bool divides_anew = any_part(formula, [&empty](const Expr& e) {
      return e.is(Kind::pow) && e[0].has_symbols() && !e[0].known(kNonzero) && e[1].has_symbols() &&
             substitute(e[1], empty) == -1;
    });
    // The kernel's induction cannot start at a binomial whose top is negative.
    const bool has_negative_top = any_part(formula, [&empty](const Expr& e) {
      return e.is_call("binomial") && e[0].has_symbols() && substitute(e[0], empty).known(kNegative);
    });
    return !divides_anew && !has_negative_top &&
           is_zero(substitute(formula, empty) - q.joined({}), q.scope) != Truth::no;
  });
}

// A power such as (a + 1)^(n - 2) divides by its base while the range is short.
Exprs early_divisors(const Range& range, const Expr& formula) {
  const Exprs counts = range.low.has_symbols() ? Exprs() : symbols_of(range.high);
  const auto line = counts.size() == 1 ? slope_and_offset(range.high, counts[0]) : std::nullopt;
  if (!line) return {};
  const Expr least = (range.low - line->second) / line->first;
  const Exprs powers = parts_where(formula, [&](const Expr& e) {
    return e.is(Kind::pow) && e[0].has_symbols() && !contains(e[0], counts[0]) && contains(e[1], counts[0]) &&
           unless_refused([&] { return substitute(e[1], counts[0], least).known(kNegative); });
  });
  return mapped(powers, [](const Expr& power) { return 1 / power[0]; });
}

// A formula holds down to the empty range at best, and one with factorial(n - 1) not even there.
void add_least_range(const Fold& q, const Range& range, const Expr& formula, Needs& needs) {
  if (range.high == infinity() || !list({range.low, range.high}).has_symbols()) return;
  if (range.low.has_symbols()) return needs.stated.push_back(relation("<=", range.low, range.high + 1));
  const Exprs counts = symbols_of(range.high);
  const auto line = counts.size() == 1 ? slope_and_offset(range.high, counts[0]) : std::nullopt;
  const bool is_plain = line && line->first == 1 && !contains(range.term, counts[0]);
  const bool covers_empty = !is_plain || is_right_when_empty(q, formula, {{counts[0], range.low - 1 - line->second}});
  const Expr least = covers_empty ? range.low - 1 : range.low;
  (may_fall_below(range, least) ? needs.stated : needs.tacit).push_back(as_bound(relation(">=", q.upper, least)));
}

// The formula was checked only for counts, which matters if the term holds such a symbol or changes form.
void add_counts(const Fold& q, const Range& range, Needs& needs) {
  for (const Expr& n : symbols_of(list({q.lower, q.upper}))) {
    needs.tacit.push_back(wholeness_of(n));
    const bool matters = (!range.low.has_symbols() && contains(range.term, n)) ||
                         (contains(q.upper, n) && has_call(range.term, kStepFunctions));
    if (matters && !n.known(kNonpositive)) needs.tacit.push_back(relation(">=", n, 0));
  }
  // Whoever rounds a symbol in a bound does not take it for a whole number, so that does not go without saying.
  const auto rounds = [](const Expr& e) { return e.is_among("floor ceil"); };
  for (const Expr& x : symbols_of(list(parts_where(list({q.lower, q.upper}), rounds))))
    needs.stated.push_back(wholeness_of(x));
  for (const Expr& bound : {range.low, range.high}) {
    if (bound.has_symbols() && !bound.known(kInteger)) needs.stated.push_back(wholeness_of(bound));
  }
}

// The whole numbers between the bounds at which the term as written has no value. A symbol may make a bound anything.
Exprs poles_of(const Fold& q) {
  const Range& range = q.general().range;
  Exprs parts = mapped(q.general().divisors, [](const Expr& divisor) { return 1 / divisor; });
  parts.push_back(range.term);
  const Expr x = fresh_symbol();
  const Expr written = substitute(list(parts), range.k, x);
  const auto is_out_of_reach = [&](const Expr& index) {
    return list({range.low, range.high}).has_symbols() &&
           ((!is_infinite(range.high) && sign_of(index - range.high, q.scope) == 1) ||
            (!is_infinite(range.low) && sign_of(range.low - index, q.scope) == 1));
  };
  Exprs poles;
  for (const Expr& part : critical_parts(written, x)) {
    if (symbols_of(part).size() > 1 || !is_polynomial(part, x)) continue;
    for (const Expr& zero : real_zeros(part, x, range.low.has_symbols() ? -infinity() : range.low,
                                       range.high.has_symbols() ? infinity() : range.high, q.scope)
                                .values) {
      if (zero.is_integer() && !unless_refused([&] { return std::optional(substitute(written, x, zero)); }) &&
          !is_out_of_reach(zero))
        poles.push_back(zero);
    }
  }
  return poles;
}

// An empty range has its total even at a count for which the term has no value, as k/n has none for n = 0.
void exclude_empty_range(const Fold& q, const Range& range, const Expr& formula, Needs& needs) {
  const Exprs counts = symbols_of(list({range.low, range.high}));
  const auto line =
      counts.size() == 1 && !q.is_endless() ? slope_and_offset(range.high - range.low + 1, counts[0]) : std::nullopt;
  const Expr empty = line ? -line->second / line->first : -1;
  if (!empty.known(kInteger | kNonnegative)) return;
  const auto when_empty = [&](const Expr& e) {
    return unless_refused([&] { return std::optional(substitute(e, counts[0], empty)); });
  };
  if (!when_empty(range.term) && when_empty(formula) != q.joined({}))
    needs.stated.push_back(relation("!=", counts[0], empty));
}

}  // namespace

std::optional<Expr> pole_in_reach(const Fold& q) {
  const Range range = q.range();
  for (const Expr& pole : range.low.has_symbols() ? Exprs() : poles_of(q)) {
    // One that only some counts reach leaves a formula for the others.
    if (!range.high.has_symbols() || pole == range.low ||
        Premises(range, q.scope).imply(relation(">=", range.high, pole)))
      return pole;
  }
  return std::nullopt;
}

Needs needs_of(const Fold& q, const Expr& formula) {
  const Range range = q.range();
  Needs needs;
  needs.stated = nonzero_conditions(list({formula, list(early_divisors(range, formula))}), range.term,
                                    symbols_of(range.high), q.scope);
  if (const Exprs poles = list({range.low, range.high}).has_symbols() ? poles_of(q) : Exprs(); !poles.empty()) {
    needs.stated.push_back(q.lower.has_symbols() ? relation(">", q.lower, call("max", poles))
                                                 : relation("<", q.upper, call("min", poles)));
  }
  exclude_empty_range(q, range, formula, needs);
  add_least_range(q, range, formula, needs);
  add_counts(q, range, needs);
  for (Exprs* conditions : {&needs.stated, &needs.tacit})
    std::erase_if(*conditions, [](const Expr& c) { return decide(c) == true; });
  return needs;
}

}  // namespace reckon
