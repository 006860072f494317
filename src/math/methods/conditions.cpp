#include "math/methods/conditions.h"

#include "base/failure.h"
#include "math/arith/attempt.h"
#include "math/arith/enclose.h"
#include "math/arith/polynomial.h"
#include "math/evidence/zero.h"
#include "math/methods/rounding.h"
#include "math/term/algebra.h"
#include "math/term/facts.h"

namespace reckon {
namespace {

Truth compare_sides(const std::string& head, const Expr& left, const Expr& right, const Scope& scope) {
  if (!is_scalar(left) || !is_scalar(right)) {
    const Check same = check_same(left, right, "", scope);
    // Lists with symbols that differ at a sample may still agree elsewhere.
    const bool differ = same.refuted() && !left.has_symbols() && !right.has_symbols();
    return differ || same.is_exact ? truth_of(same.refuted() == (head == "!=")) : Truth::unknown;
  }
  if (left.has_infinity() || right.has_infinity()) {
    const std::optional<bool> known = decide(relation(head, left, right));
    return known ? truth_of(*known) : Truth::unknown;
  }
  const Expr gap = left - right;
  if (head == "=" || head == "!=") {
    const Truth zero = is_zero(gap, scope);
    if (zero == Truth::unknown ||
        (zero == Truth::no && gap.has_symbols() && (proved_facts(gap, scope) & kNonzero) == 0))
      return Truth::unknown;
    return truth_of((zero == Truth::yes) == (head == "="));
  }
  for (const Expr& side : {left, right}) {
    constexpr long kBitsOfSide = 256;  // Only to see that it has a value, and is not plainly complex.
    const Precision working(kBitsOfSide);
    const Ball value = side.has_symbols() ? Ball() : enclose(side);
    if (!value.finite()) return Truth::unknown;
    if (!value.may_be_real()) return Truth::no;
  }
  const std::optional<int> sign = sign_of(gap, scope);
  if (!sign) return Truth::unknown;
  const bool is_in_order = *sign == 0 ? head.size() == 2 : (*sign > 0) == (head[0] == '>');
  // Their difference is real, so if one side is, both are.
  const auto is_real = [&scope](const Expr& side) {
    return (proved_facts(side, scope) & kReal) != 0 || is_zero(call("im", {side}), scope) == Truth::yes;
  };
  return !is_in_order ? Truth::no : left.known(kReal) || is_real(right) || is_real(left) ? Truth::yes : Truth::unknown;
}

}  // namespace

Truth holds_exactly(const Expr& condition, const Substitution& values, const Scope& scope) {
  if (condition.is(Kind::constant)) return truth_of(condition.name() == "true");
  if (is_relation(condition)) {
    try {
      return compare_sides(condition.name(), round_constants(substitute(condition[0], values)),
                           round_constants(substitute(condition[1], values)), scope);
    } catch (const Failure& failure) {
      if (!is_refusal(failure)) throw;
      return failure.fault() == Fault::undefined ? Truth::no : Truth::unknown;
    }
  }
  if (!condition.is_call("and") && !condition.is_call("or")) return Truth::unknown;
  const Truth decisive = truth_of(condition.is_call("or"));
  Truth outcome = truth_of(condition.is_call("and"));
  for (const Expr& part : condition.args()) {
    const Truth own = holds_exactly(part, values, scope);
    if (own == decisive) return own;
    if (own == Truth::unknown) outcome = own;
  }
  return outcome;
}

bool holds_between(const Expr& condition, const Expr& x, const Expr& low, const Expr& high, const Scope& scope) {
  if (!is_relation(condition) || condition.is_call("=") || condition.is_call("!=")) return false;
  const Expr gap = (condition.name()[0] == '>' ? 1 : -1) * (condition[0] - condition[1]);
  const auto line = slope_and_offset(gap, x);
  if (!line) return false;
  // A line that is 0 at both ends is 0 between them, unless it has a slope.
  bool is_above = condition.is_among("<= >=") || (proved_facts(line->first, scope) & kNonzero) != 0;
  for (const Expr& end : {low, high}) {
    const Expr value = is_infinite(end) ? line->first * (end == infinity() ? 1 : -1) : substitute(gap, x, end);
    const Facts facts = proved_facts(expand(value), scope);
    if ((facts & kNonnegative) != kNonnegative) return false;
    is_above = is_above || (facts & kNonzero) != 0;
  }
  return is_above;
}

std::pair<Expr, Expr> stated_bounds(const Exprs& conditions, const Expr& x) {
  Expr low = x.known(kNonnegative) ? Expr(0) : -infinity();
  Expr high = x.known(kNonpositive) ? Expr(0) : infinity();
  for (const Expr& condition : conjuncts_of(call("and", conditions))) {
    if (!is_relation(condition) || condition.name() == "=" || condition.name() == "!=" || condition.has_infinity())
      continue;
    const Expr gap = (condition.name()[0] == '>' ? 1 : -1) * (condition[0] - condition[1]);
    const auto line = symbols_of(gap) == Exprs{x} ? slope_and_offset(gap, x) : std::nullopt;
    if (!line) continue;
    const Expr bound = -line->second / line->first;
    if (line->first.known(kPositive)) low = call("max", {low, bound});
    if (line->first.known(kNegative)) high = call("min", {high, bound});
  }
  return {low, high};
}

}  // namespace reckon
