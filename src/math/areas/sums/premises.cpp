// Conditions on counts are nearly all linear, so they are decided from bounds: a strict one between whole numbers is
// tightened by 1, and a symbol is replaced by its distance from its bound.
#include "math/areas/sums/premises.h"

#include "math/arith/attempt.h"
#include "math/arith/critical.h"
#include "math/arith/polynomial.h"
#include "math/kernel/signs.h"
#include "math/kernel/theorem.h"
#include "math/methods/conditions.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

constexpr long kLargestListedTurn = 12;  // Its divisors are listed one by one.

bool is_ordering(const Expr& c) { return c.is_among("< <= > >=") && is_scalar(c[0]) && !c.has_infinity(); }
Expr surplus_of(const Expr& ordering) {
  return expand(ordering.is_among("> >=") ? ordering[0] - ordering[1] : ordering[1] - ordering[0]);
}

}  // namespace

Expr as_bound(const Expr& condition) {
  const Exprs symbols = is_ordering(condition) ? symbols_of(condition) : Exprs();
  const auto line = symbols.size() == 1 ? slope_and_offset(surplus_of(condition), symbols[0]) : std::nullopt;
  if (!line || !line->first.is_number() || !symbols[0].known(kReal)) return condition;
  const std::string head =
      fmt::format("{}{}", line->first.value() > 0 ? ">" : "<", condition.is_among("< >") ? "" : "=");
  return relation(head, symbols[0], -line->second / line->first);
}

bool is_never_zero(const Expr& e) {
  Rational constant = 0;
  Rational unit = 0;
  for (const Expr& term : terms_of(expand(e))) {
    const auto [coefficient, rest] = split_coefficient(term);
    if (!rest.known(kInteger)) return false;
    if (rest == 1) {
      constant = coefficient;
    } else {
      unit = Rational(gcd(unit.get_num(), coefficient.get_num())) / lcm(unit.get_den(), coefficient.get_den());
    }
  }
  return unit == 0 ? constant != 0 : Rational(constant / unit).get_den() != 1;
}

std::optional<Expr> gamma_argument(const Expr& e) {
  if (e.is_among("factorial harmonic")) return e[0] + 1;
  return e.is_among("gamma digamma polygamma") ? std::optional(e.args().back()) : std::nullopt;
}

Premises::Premises(const Scope& scope) : scope_(scope.with_assumptions({})) {
  for (const Expr& assumption : scope.assumptions) take(assumption);
}

Premises::Premises(const Range& range, const Scope& scope) : scope_(scope.with_assumptions({})) {
  Substitution whole;
  for (const Expr& symbol : symbols_of(list({range.low, range.high}))) whole[symbol] = symbol;
  take(relation(">=", range.high, range.low - 1));
  for (const Expr& assumption : scope.assumptions) take(substitute(assumption, whole));
}

void Premises::take(const Expr& condition) {
  for (const Expr& c : conjuncts_of(condition)) {
    if (decide(c) == true) continue;
    const bool tightens = is_ordering(c) && c.is_among("< >") && surplus_of(c).known(kInteger);
    scope_.assumptions.push_back(tightens ? relation(">=", surplus_of(c) - 1, 0) : c);
  }
}

Premises Premises::assuming(const Exprs& conditions) const {
  Premises inner = *this;
  inner.needed_.clear();
  for (const Expr& condition : conditions) inner.take(condition);
  return inner;
}

bool Premises::is_nonnegative(const Expr& gap, bool strictly) const {
  const Facts wanted = strictly ? kPositive : kNonnegative;
  const Exprs symbols = symbols_of(gap);
  const auto line = symbols.size() == 1 ? slope_and_offset(gap, symbols[0]) : std::nullopt;
  if (line && line->first.is_number() && symbols[0].known(kReal)) {
    auto [low, high] = stated_bounds(scope_.assumptions, symbols[0]);
    if (symbols[0].known(kInteger | kPositive)) low = call("max", {low, 1});
    const Expr worst = line->first.value() > 0 ? low : high;
    if (!worst.has_infinity() && substitute(gap, symbols[0], worst).known(wanted)) return true;
  }
  // Only the first bound on a symbol shifts it.
  const Scope newest_first = scope_.with_assumptions({scope_.assumptions.rbegin(), scope_.assumptions.rend()});
  return (proved_facts(gap, newest_first) & wanted) == wanted || (proved_facts(gap, scope_) & wanted) == wanted;
}

bool Premises::imply(const Expr& condition) const {
  if (const std::optional<bool> plain = decide(condition)) return *plain;
  if (std::ranges::count(scope_.assumptions, condition) > 0 || imply_by_signs(condition)) return true;
  if (!condition.has_symbols()) return holds_exactly(condition, {}, scope_) == Truth::yes;
  if (const auto [scale, size] = split_coefficient(condition.is_among("< >=") ? condition[0] : 0);
      size.is_call("abs") && size[0].known(kReal) && scale > 0) {
    const auto side_holds = [&, &scale = scale, &size = size](int sign) {
      return imply(relation(condition.name(), sign * Expr(scale) * size[0], condition[1]));
    };
    if (condition.is_call("<") ? side_holds(1) && side_holds(-1) : side_holds(1) || side_holds(-1)) return true;
  }
  // Conditions on counts are many, and a proof adds little to their signs.
  const auto is_confined = [this](const Expr& s) {
    return !s.known(kInteger) && contains(list(scope_.assumptions), s);
  };
  return std::ranges::any_of(symbols_of(condition), is_confined) &&
         within(kGlance, [&] { return prove(condition, scope_.assumptions); });
}

bool Premises::imply_by_signs(const Expr& condition) const {
  if (is_ordering(condition)) {
    const Expr gap = surplus_of(condition);
    const bool strictly = condition.is_among("< >");
    return is_nonnegative(gap, strictly) || (!strictly && gap.known(kInteger) && is_nonnegative(gap + 1, true));
  }
  if (!condition.is_call("!=")) return false;
  const Expr gap = condition[0] - condition[1];
  return is_never_zero(gap) || (proved_facts(gap, scope_) & kNonzero) != 0 || is_nonnegative(gap, true) ||
         is_nonnegative(-gap, true);
}

void Premises::need(const Expr& condition) {
  if (imply(condition)) return;
  if (!condition.has_symbols() || exclude(condition))
    fail(Fault::unable, "The formula that was found needs {}. Split the range.", quote(condition));
  needed_.push_back(as_bound(condition));
  take(condition);
}

void Premises::need_nonzero(const Expr& factor) {
  // sin(pi*p/q) is 0 just where q divides p.
  if (factor.is_call("sin") && factor.has_symbols()) {
    const auto [p, q] = numerator_and_denominator(factor[0] / pi());
    const long turn = std::abs(p.small_integer().value_or(0));
    if (turn > 0 && turn <= kLargestListedTurn && q.known(kInteger)) {
      for (long d = -turn; d <= turn; ++d) {
        if (d != 0 && turn % d == 0) need_nonzero(q - d);
      }
      return;
    }
  }
  need(nonzero(factor));
}

void Premises::need_divisors(const Expr& formula, const std::set<Expr>& excused, const Exprs& bound) {
  for (const Expr& factor : denominator_factors(formula)) {
    const bool is_free = std::ranges::none_of(bound, [&factor](const Expr& k) { return contains(factor, k); });
    const bool is_divisor = factor.has_symbols() && is_free && !factor.is_among("gamma factorial");
    if (is_divisor && !excused.contains(factor) && !excused.contains(-factor) && !nonzero_.contains(factor))
      need_nonzero(factor);
  }
}

void Premises::need_value(const Expr& total, const Expr& term) {
  if (total.has_symbols()) need_divisors(total, denominator_factors(term), {});
  // A series has its first term at 0, where a formula such as x^(-m/2)*besseli(m, 2*sqrt(x)) has no value.
  const auto may_divide = [](const Expr& e) {
    return e.is(Kind::pow) && e[0].is(Kind::symbol) && !e[1].is_number() && looks_negative(e[1]);
  };
  for (const Expr& power : parts_where(total, may_divide)) {
    if (!any_part(term, [&](const Expr& e) { return may_divide(e) && e[0] == power[0]; })) need_nonzero(power[0]);
  }
}

void Premises::need_value(const Expr& formula, const Range& range) {
  std::set<Expr> excused = denominator_factors(range.term);
  for (const Expr& end : {range.low, range.high})
    excused.merge(unless_refused([&] { return denominator_factors(substitute(range.term, range.k, end)); }));
  need_divisors(formula, excused, {range.k});
  for (const Expr& part : parts_where(formula, &Expr::has_symbols)) {
    const std::optional<Expr> u = gamma_argument(part);
    if (u && u->known(kInteger) && !contains(*u, range.k)) need(relation(">=", *u, 1));
  }
}

void Premises::need_all(const Premises& inner) {
  for (const Expr& condition : inner.needed_) need(condition);
  nonzero_.insert(inner.nonzero_.begin(), inner.nonzero_.end());
}

void Premises::assure_nonzero(const Expr& e) {
  if (e.has_symbols()) nonzero_.merge(denominator_factors(1 / e));
}

Exprs Premises::fewest_needed(const Scope& given) const {
  Exprs kept = needed_;
  for (const Expr& condition : needed_) {
    Exprs others = kept;
    std::erase(others, condition);
    if (Premises(given.assuming(others)).imply(condition)) kept = std::move(others);
  }
  return kept;
}

}  // namespace reckon
