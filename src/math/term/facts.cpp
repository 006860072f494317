#include "math/term/facts.h"

#include <algorithm>

#include "base/text.h"
#include "math/term/algebra.h"
#include "math/term/folds.h"
#include "math/term/function_parts.h"
#include "math/term/unknowns.h"

namespace reckon {
namespace {

ConstantOracle constant_oracle = nullptr;

bool has(Facts facts, Facts wanted) { return (facts & wanted) == wanted; }

Facts facts_of_interval(const Rational& low, const Rational& high) {
  return kReal | (low >= 0 ? kNonnegative : 0) | (high <= 0 ? kNonpositive : 0) | (low > 0 || high < 0 ? kNonzero : 0);
}

Facts facts_of_sum(const Expr& e) {
  const Facts facts = as_all_arguments(e.args()) & ~kNonzero;
  const bool one_sign = has(facts, kNonnegative) || has(facts, kNonpositive);
  const bool some_nonzero = std::ranges::any_of(e.args(), [](const Expr& term) { return term.known(kNonzero); });
  return facts | (one_sign && some_nonzero ? kNonzero : 0);
}

Facts facts_of_product(const Expr& e) {
  const Facts facts = as_all_arguments(e.args()) & (kInteger | kNonzero);
  bool negative = false;
  for (const Expr& factor : e.args()) {
    if (factor.known(kNonnegative)) continue;
    if (!factor.known(kNonpositive)) return facts;
    negative = !negative;
  }
  return facts | (negative ? kNonpositive : kNonnegative);
}

Facts facts_of_power(const Expr& base, const Expr& exponent) {
  Facts facts = base.known(kNonzero) || exponent.known(kNegative) ? kNonzero : 0;
  if (base.known(kNonnegative) && exponent.known(kReal)) facts |= kNonnegative;
  if (!base.known(kReal) || !exponent.known(kInteger)) return facts;
  facts |= kReal;
  if (base == -1 || (base.known(kInteger) && exponent.known(kNonnegative))) facts |= kInteger;
  if (exponent.is_integer()) facts |= exponent.integer() % 2 == 0 ? kNonnegative : base.facts() & kNonpositive;
  return facts;
}

Facts facts_of_call(const Expr& e) {
  if (e.size() == 0) return 0;
  if (e.is_call("abs")) return kNonnegative | (e[0].facts() & (kNonzero | kInteger));
  if (e.is_among("re im arg")) return kReal;
  if (is_fold(e)) return facts_of_fold(e);
  const Facts all = as_all_arguments(e.args());
  if (!has(all, kReal)) return 0;
  if (is_opaque(e)) return kReal;
  if (e.is_call("mod")) return (all & kInteger) | (e[1].known(kPositive) ? kNonnegative : kReal);
  const Function* function = find_function(e);
  return function != nullptr && function->facts != nullptr ? function->facts(e.args()) : 0;
}

Facts by_shape(const Expr& e) {
  switch (e.kind()) {
    case Kind::number:
      return facts_of_interval(e.value(), e.value()) | (e.is_integer() ? kInteger : 0);
    case Kind::decimal:
      return facts_of_interval(e.value() - e.radius(), e.value() + e.radius());
    case Kind::constant:
      return is_condition(e) ? 0 : e.name() == "i" ? kNonzero : kPositive;
    case Kind::add:
      return facts_of_sum(e);
    case Kind::mul:
      return facts_of_product(e);
    case Kind::pow:
      return facts_of_power(e[0], e[1]);
    case Kind::call:
      return is_scalar(e) ? facts_of_call(e) : 0;
    default:
      return 0;
  }
}

}  // namespace

void set_constant_oracle(ConstantOracle oracle) { constant_oracle = oracle; }

Facts infer_facts(const Expr& e) {
  const Facts facts = by_shape(e);
  const bool settled = has(facts, kPositive) || has(facts, kNegative) || e.size() == 0;
  if (settled || e.has_symbols() || e.has_infinity() || !is_scalar(e) || constant_oracle == nullptr) return facts;
  return facts | constant_oracle(e);
}

std::optional<bool> decide(const Expr& condition) {
  if (condition.is(Kind::constant)) return condition.name() == "true";
  const std::string& head = condition.name();
  if (head == "not") {
    const std::optional<bool> inner = decide(condition[0]);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if (head == "and" || head == "or") {
    const bool decisive = head == "or";
    std::optional<bool> outcome = !decisive;
    for (const Expr& part : condition.args()) {
      const std::optional<bool> value = decide(part);
      if (value == decisive) return decisive;
      if (!value) outcome.reset();
    }
    return outcome;
  }
  if (!is_relation(condition) || !is_scalar(condition[0]) || !is_scalar(condition[1])) return std::nullopt;
  Expr gap = condition[0] == condition[1] ? Expr(0) : condition[0] - condition[1];
  if (head == "=" || head == "!=") {
    if (gap == 0 || gap.known(kNonzero)) return (gap == 0) == (head == "=");
    return std::nullopt;
  }
  if (head[0] == '<') gap = -gap;
  const bool strict = head.size() == 1;
  // An ordering needs real sides. If their difference is real, one shows it for both.
  const bool is_real = condition[0].known(kReal) || condition[1].known(kReal);
  if (is_real && gap.known(strict ? kPositive : kNonnegative)) return true;
  if (gap.known(strict ? kNonpositive : kNegative)) return false;
  return std::nullopt;
}

}  // namespace reckon
