#include "math/areas/sums/fold.h"

#include "math/arith/attempt.h"
#include "math/arith/polynomial.h"
#include "math/kernel/fold_forms.h"
#include "math/language/list_arithmetic.h"
#include "math/methods/conditions.h"
#include "math/term/facts.h"
#include "math/term/print.h"

namespace reckon {
namespace {

// Half a step past each bound lies no index, so there a strict inequality may fail.
bool holds_at_each_index(const Expr& c, const Range& range, const Scope& scope) {
  const Expr& k = range.k;
  const Expr below = range.low - rational(1, 2);
  if (const auto line = c.is_call("!=") ? slope_and_offset(c[0] - c[1], k) : std::nullopt) {
    const Expr root = -line->second / line->first;
    return (root.is_number() && !root.is_integer()) || (root - below).known(kNegative);
  }
  const Exprs in_range = scope.assuming({relation(">=", k, range.low), relation("<=", k, range.high)}).assumptions;
  if (c.is_among("<= >=") && !c.has_infinity() &&
      follows_from_bounds((c[0] - c[1]) * (c.is_call(">=") ? 1 : -1), in_range))
    return true;
  const bool strict = c.is_among("< >");
  const Expr high = strict ? range.high + rational(1, 2) : range.high;
  const bool caps = c.is_among("< <=") && c[0] == k && !contains(c[1], k);  // Then only the last index matters.
  const Expr from = caps ? high : strict ? below : range.low;
  return holds_between(c, k, from, high, scope) ||
         (!from.has_symbols() && holds_between(c, k, from, infinity(), scope));
}

// An inner count that rises with the index is one throughout if it is one at the start.
bool is_settled_at_start(const Expr& c, const Range& range) {
  const bool is_open = range.low.has_symbols() ? !looks_negative(range.low) : !symbols_except(c, range.k).empty();
  const auto line = c.is_call(">=") && is_open ? slope_and_offset(c[0] - c[1], range.k) : std::nullopt;
  return line && line->first.known(kPositive);
}

// An op inside the term may answer under conditions, which must then hold at every index.
void discharge_index(GeneralTerm& general, const Fold& q) {
  const Range& range = general.range;
  Hypotheses& kept = general.grounds.hypotheses;
  for (const auto& [c, role] : std::exchange(kept, {})) {
    if (!contains(c, range.k)) {
      kept.add(c, role);
    } else if (role == Role::defined && c.is_call("!=")) {
      general.divisors.push_back(c[0]);
    } else if (role == Role::tacit && is_settled_at_start(c, range)) {
      if (const Expr at_start = substitute(c, range.k, range.low); decide(at_start) != true) kept.add(at_start);
    } else if (role <= Role::tacit && decide(canonical(c)) != true && !holds_at_each_index(c, range, q.scope)) {
      fail(Fault::unable, "The term's formula holds only for {}. Split the range, or give numbers as bounds.",
           quote(substitute(c, range.k, q.var)));
    }
  }
}

GeneralTerm general_term_of(const Fold& q) {
  for (const Expr& bound : {q.lower, q.upper}) {
    if (!bound.has_symbols() && !bound.is_integer() && !is_infinite(bound))
      fail(Fault::bad_input, "The bounds must be whole numbers, not {}.", quote(bound));
  }
  const Expr k = fresh_symbol(kInteger | (q.lower.known(kNonnegative) ? q.lower.facts() & kPositive : 0));
  Judgement term = q.judge(q.expr, {{q.var, k}});
  if (!is_scalar(term.value)) fail(Fault::unable, "A sum or product of lists needs whole numbers as its bounds.");
  GeneralTerm general{{term.value, k, q.lower, q.upper}, {}, std::move(term.grounds)};
  discharge_index(general, q);
  Substitution whole;
  for (const Expr& symbol : symbols_of(list({q.lower, q.upper})))
    whole[symbol] = Expr::symbol(symbol.name(), symbol.facts() | kInteger);
  general.range = general.range.at(whole);
  return general;
}

Fold::Listed listed_terms_of(const Fold& q) {
  Fold::Listed listed;
  const long count = std::max(q.count().value_or(0), Integer(0)).get_si();
  Substitution index;
  try {
    for (long i = 0; i < count; ++i) {
      index[q.var] = q.lower + i;
      const Judgement term = q.judge(q.expr, index);
      listed.terms.push_back(term.value);
      listed.grounds.add(term.grounds);
    }
  } catch (const Failure& failure) {
    if (failure.fault() != Fault::undefined) throw;
    listed.gap = failure;
  }
  return listed;
}

}  // namespace

Expr Fold::joined(const Exprs& parts) const {
  if (std::ranges::any_of(parts, &Expr::is_list)) return list_arithmetic(kind, parts);
  return is_sum() ? add(parts) : mul(parts);
}

Range Fold::as_sum(const Range& range) const {
  return {is_sum() ? range.term : log(range.term), range.k, range.low, range.high};
}

std::optional<Integer> Fold::count() const {
  if (lower == infinity() || upper == -infinity()) return 0;
  if (is_endless() || !lower.known(kInteger)) return std::nullopt;
  const Expr count = upper - lower + 1;
  return count.is_integer() ? std::optional(count.integer()) : std::nullopt;
}

const Fold::Listed& Fold::listed() const {
  if (!listed_) listed_ = listed_terms_of(*this);
  rest_on(listed_->grounds);
  return *listed_;
}

const GeneralTerm& Fold::general() const {
  if (std::holds_alternative<std::monostate>(general_)) {
    try {
      general_ = general_term_of(*this);
    } catch (const Failure& failure) {
      general_ = failure;
    }
  }
  if (const Failure* failure = std::get_if<Failure>(&general_)) throw *failure;
  rest_on(std::get<GeneralTerm>(general_).grounds);
  return std::get<GeneralTerm>(general_);
}

Range Fold::range() const {
  const Range& asked = general().range;
  if (lower != -infinity()) return asked;
  const Expr& k = asked.k;
  if (upper != infinity()) return {substitute(asked.term, k, -k), k, -asked.high, infinity()};
  return {joined({asked.term, substitute(asked.term, k, -1 - k)}), k, 0, infinity()};
}

Range Fold::lower_half() const {
  const Range& asked = general().range;
  return {substitute(asked.term, asked.k, -asked.k), asked.k, 1, infinity()};
}

Range Fold::upper_half() const { return {general().range.term, general().range.k, 0, infinity()}; }

}  // namespace reckon
